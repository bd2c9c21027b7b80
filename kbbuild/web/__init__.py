"""The workbench and the SPARQL endpoint."""
