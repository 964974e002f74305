"""Amounts of money."""


def to_cents(amount, rate):
    """Turns an amount into whole cents."""
    return int(round(float(amount) * rate * 100))


def label(cents, currency):
    return currency.upper() + str(cents).rjust(8)
