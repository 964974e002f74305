"""The basket of a customer."""
from shop.money import to_cents


class Cart:
    """Lines to be bought."""

    def add(self, line):
        self.lines.append(line)

    def total(self):
        return to_cents(sum(self.lines), 1)
