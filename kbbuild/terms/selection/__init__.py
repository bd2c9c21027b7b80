"""Choosing the terms of the knowledge base from the scored candidates."""
