"""The command line, with no logic of its own."""
