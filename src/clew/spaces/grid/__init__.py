"""A grid: a topology, a kind of ground in each cell, and a price for each kind."""
