"""Token vectors, senses and compositionality."""
