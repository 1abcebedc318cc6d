"""Grids in pictures."""
