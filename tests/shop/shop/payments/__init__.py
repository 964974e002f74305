"""Charges and refunds orders through a payment provider."""
