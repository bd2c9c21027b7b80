"""Choose among namesakes, from what the text names near them."""
