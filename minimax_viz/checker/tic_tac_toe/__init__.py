"""Check a tic-tac-toe player: try it on every position, on a board of its own kind."""
