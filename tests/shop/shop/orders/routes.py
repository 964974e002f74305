"""The HTTP routes that the table screens call."""

from flask import Blueprint, request

from shop.catalog.menu import Menu
from shop.orders.cart import Cart
from shop.orders.store import store

orders = Blueprint("orders", __name__)


@orders.post("/")
def place_order():
    """Turns a table's choices into an open order."""
    menu = Menu.load("menu.json")
    cart = Cart(request.json["table"], request.json.get("member", False))
    for choice in request.json["lines"]:
        cart.add(menu.find(choice["code"]), choice["pots"])
    order = store.open(cart)
    return {"number": order.number, "summary": cart.summary()}


@orders.post("/<int:number>/serve")
def serve_order(number: int):
    order = store.get(number)
    order.serve()
    store.save(order)
    return order.receipt()


@orders.delete("/<int:number>")
def cancel_order(number: int):
    order = store.get(number)
    order.cancel()
    store.save(order)
    return "", 204
