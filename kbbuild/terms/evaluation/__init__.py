"""Score rankings against a gold list."""
