"""One acyclic hierarchy from heads, patterns, entity types, vocabularies and decisions."""
