"""The menu, read from a JSON file."""

import json
from dataclasses import dataclass

from shop.money import format_cents


class UnknownTea(KeyError):
    """The menu has no tea with that code."""


@dataclass
class Tea:
    code: str
    name: str
    cents: int

    def label(self) -> str:
        return f"{self.name} {format_cents(self.cents)}"


class Menu:
    """All teas on sale, by code."""

    def __init__(self, teas: list[Tea]):
        self.teas: dict[str, Tea] = {tea.code: tea for tea in teas}

    @classmethod
    def load(cls, path: str) -> "Menu":
        with open(path, encoding="utf-8") as file:
            return cls([Tea(**row) for row in json.load(file)])

    def find(self, code: str) -> Tea:
        if code not in self.teas:
            raise UnknownTea(code)
        return self.teas[code]
