"""Spaces that add to each state what a route must remember there."""
