"""Rankers, which turn measures into one score."""
