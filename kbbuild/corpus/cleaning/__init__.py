"""Clean the text of a whole corpus, whatever formats it came in."""
