"""Build terminology knowledge bases from a folder of documents."""
