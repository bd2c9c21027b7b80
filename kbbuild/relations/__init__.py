"""Definitions, typed relations and the hierarchy."""
