import pytest

from shop.orders.cart import Cart
from shop.orders.order import Order, WrongStatus


def test_only_a_paid_order_is_served():
    with pytest.raises(WrongStatus):
        Order(1, Cart(4)).serve()
