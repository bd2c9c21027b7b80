"""Distributional spaces: contexts, weighting, reduction and neighbours."""
