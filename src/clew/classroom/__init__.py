"""Grades pupils' searches, and sets them work."""
