"""Measures that read a MediaWiki dump."""
