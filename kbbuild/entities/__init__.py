"""Names, gazetteers and clusters of entities."""
