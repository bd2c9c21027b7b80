"""Named entities: find them, place them and cluster them by context."""
