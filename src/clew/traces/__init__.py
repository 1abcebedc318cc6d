"""The log of a search's events, and its replay."""
