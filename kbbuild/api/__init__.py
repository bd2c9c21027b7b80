"""The Python interface to a built knowledge base."""
