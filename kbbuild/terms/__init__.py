"""Candidate terms, their variants, measures and ranking."""
