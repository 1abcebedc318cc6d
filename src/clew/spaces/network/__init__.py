"""Named nodes, joined by edges."""
