import pytest

from shop.catalog.menu import Tea
from shop.orders.cart import Cart, EmptyCart


def test_members_pay_less():
    cart = Cart(4, is_member=True)
    cart.add(Tea("lj", "Longjing", 3000), 2)
    assert cart.total() == 5400


def test_an_empty_cart_has_no_total():
    with pytest.raises(EmptyCart):
        Cart(4).total()
