"""What a table has chosen so far."""

from dataclasses import dataclass

from shop.catalog.menu import Tea
from shop.money import format_cents, percent_of

MEMBER_DISCOUNT_PERCENT = 10


class EmptyCart(Exception):
    """Nothing has been chosen yet."""


@dataclass
class Line:
    tea: Tea
    pots: int

    def subtotal(self) -> int:
        return self.tea.cents * self.pots


class Cart:
    """The lines that one table will order together."""

    def __init__(self, table_number: int, is_member: bool = False):
        self.table_number = table_number  # 桌号
        self.is_member = is_member  # 会员
        self.lines: list[Line] = []

    def add(self, tea: Tea, pots: int) -> None:
        if pots < 1:
            raise ValueError("order at least one pot")
        self.lines.append(Line(tea, pots))

    def total(self) -> int:
        """Sum of all lines, after the member discount, in cents."""
        if not self.lines:
            raise EmptyCart()
        cents = sum(line.subtotal() for line in self.lines)
        return cents - self._discount(cents)

    def summary(self) -> str:
        return f"Table {self.table_number}: {format_cents(self.total())}"

    def _discount(self, cents: int) -> int:
        return percent_of(cents, MEMBER_DISCOUNT_PERCENT) if self.is_member else 0
