"""An order and the stages that it goes through."""

from enum import Enum

from shop.money import format_cents
from shop.orders.cart import Cart


class Status(Enum):
    OPEN = "open"
    PAID = "paid"
    SERVED = "served"
    CANCELLED = "cancelled"
    REFUNDED = "refunded"


class WrongStatus(Exception):
    """The order is not at a stage that allows the step."""


class Order:
    """A cart that a table has committed to."""

    def __init__(self, number: int, cart: Cart):
        self.number = number
        self.cart = cart
        self.status = Status.OPEN
        self.charge_id = ""

    def mark_paid(self, charge_id: str) -> None:
        if self.status != Status.OPEN:
            raise WrongStatus(self.status)
        self.charge_id = charge_id
        self.status = Status.PAID

    def serve(self) -> None:
        if self.status != Status.PAID:
            raise WrongStatus(self.status)
        self.status = Status.SERVED

    def cancel(self) -> None:
        if self.status == Status.OPEN:
            self.status = Status.CANCELLED

    def mark_refunded(self) -> None:
        if self.status not in (Status.PAID, Status.SERVED):
            raise WrongStatus(self.status)
        self.status = Status.REFUNDED

    def receipt(self) -> str:
        teas = "\n".join(line.tea.label() for line in self.cart.lines)
        return f"{teas}\nTotal {format_cents(self.cart.total())}"
