"""The knowledge base: its schema, identifiers and releases."""
