"""Finding candidate terms in a tagged corpus."""
