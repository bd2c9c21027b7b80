"""One thin module a stage (read, call, write), and what runs them."""
