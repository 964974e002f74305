"""From a table's cart to a served order."""
