"""The public calls, one a file."""
