"""Real games: positions, a solver, and their trees."""
