"""One compiled search a file."""
