"""The default ranker: a small network over features that hold in any domain."""
