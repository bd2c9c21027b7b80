"""Gathering the ways in which one term is written."""
