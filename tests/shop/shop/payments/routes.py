"""The HTTP routes for paying and refunding."""

from flask import Blueprint, request

from shop.orders.store import store
from shop.payments.cashier import Cashier
from shop.payments.gateways import Declined, gateway_for

payments = Blueprint("payments", __name__)


@payments.post("/<int:number>")
def pay_order(number: int):
    cashier = Cashier(gateway_for(request.json["method"]), store)
    try:
        return cashier.pay(store.get(number), request.json["token"])
    except Declined as error:
        return str(error), 402


@payments.post("/<int:number>/refund")
def refund_order(number: int):
    cashier = Cashier(gateway_for(request.json["method"]), store)
    return cashier.refund(store.get(number))
