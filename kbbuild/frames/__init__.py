"""Entity and process frames."""
