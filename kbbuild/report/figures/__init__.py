"""Figures as inline SVG, drawn without a plotting library so that they cost no import."""
