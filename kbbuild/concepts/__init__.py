"""From terms, senses and names to concepts with labels and mentions."""
