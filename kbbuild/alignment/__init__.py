"""Match concepts with those of the user's vocabularies, and build on one of them."""
