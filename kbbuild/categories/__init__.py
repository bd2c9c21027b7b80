"""Seeded and discovered groups of co-hyponyms."""
