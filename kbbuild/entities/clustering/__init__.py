"""Cluster entities by their contexts (Rojas-Garcia and Faber, 2019)."""
