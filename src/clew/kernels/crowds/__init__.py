"""Plans for many units at once: the twins of clew.crowds, and more."""
