"""Distances on the Earth."""

import numpy as np

EARTH_RADIUS_KM = 6371.0


def unit_vectors(latitude: np.ndarray, longitude: np.ndarray) -> np.ndarray:
    """Turn degrees into points on the unit sphere, one a row."""
    north, east = np.radians(latitude), np.radians(longitude)
    return np.stack(
        [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], axis=-1
    )


def distances(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Give the great-circle distance in km from each unit vector to each of the others."""
    return EARTH_RADIUS_KM * np.arccos(np.clip(points @ others.T, -1, 1))
