"""Keeps today's orders in memory and a ledger of them in SQLite."""

import sqlite3

from shop.orders.cart import Cart
from shop.orders.order import Order


class OrderStore:
    def __init__(self, path: str):
        self.ledger = sqlite3.connect(path)
        self.orders: dict[int, Order] = {}

    def open(self, cart: Cart) -> Order:
        """Gives the cart the next order number."""
        order = Order(len(self.orders) + 1, cart)
        self.orders[order.number] = order
        self.save(order)
        return order

    def get(self, number: int) -> Order:
        return self.orders[number]

    def save(self, order: Order) -> None:
        row = (order.number, order.status.value, order.cart.total())
        self.ledger.execute("REPLACE INTO orders VALUES (?, ?, ?)", row)
        self.ledger.commit()


store = OrderStore("orders.db")
