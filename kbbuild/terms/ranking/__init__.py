"""Rankers that combine measures."""
