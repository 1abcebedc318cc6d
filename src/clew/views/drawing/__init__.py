"""What a space and an answer look like, for any view to paint."""
