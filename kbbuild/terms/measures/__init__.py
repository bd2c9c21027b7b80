"""Termhood and unithood measures, grouped by the evidence that they need."""
