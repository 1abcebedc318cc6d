"""Paints PNG, SVG and GIF."""
