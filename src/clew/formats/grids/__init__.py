"""Grids in text and in arrays."""
