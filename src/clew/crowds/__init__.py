"""Plans for many units at once, in which none collide. A plan has a row of nodes for each tick."""
