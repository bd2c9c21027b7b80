"""Checks of any SKOS vocabulary, each with a code."""
