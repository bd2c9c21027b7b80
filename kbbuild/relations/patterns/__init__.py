"""Knowledge patterns: their notation, the built-in sets, and matching."""
