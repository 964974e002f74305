"""What is on the shelves."""
from shop.money import to_cents


def get_sku(item):
    return item.code


def worth(item):
    return to_cents(item.price, item.count)


def is_sold_out(item):
    return item.count == 0
