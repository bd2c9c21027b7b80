"""Parsers for the files that users write: tables, curation, vocabularies and the ledger."""
