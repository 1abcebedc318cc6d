"""Paints in characters."""
