"""Amounts are whole cents everywhere; text is made only at the edge."""


def format_cents(cents: int) -> str:
    """Writes an amount as a guest reads it, such as ¥12.50."""
    if cents < 0:
        raise ValueError("negative amount")
    return f"¥{cents // 100}.{cents % 100:02d}"


def percent_of(cents: int, percent: int) -> int:
    """Rounds half a cent up."""
    return (cents * percent + 50) // 100
