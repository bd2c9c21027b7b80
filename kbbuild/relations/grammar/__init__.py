"""A shallow parse: phrases, verb groups, and the subjects of verbs."""
