"""From documents to integer columns: readers, tokens, tags and lemmas."""
