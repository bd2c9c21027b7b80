"""Find mentions of named entities."""
