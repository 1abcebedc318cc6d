"""Text as people save it, split into lines, characters or fields."""
