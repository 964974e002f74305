"""What the teahouse sells, and at what price."""
