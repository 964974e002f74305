"""The teahouse's order and payment service."""
