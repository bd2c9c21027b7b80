"""The knowledge base in other formats."""
