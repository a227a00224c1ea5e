"""Drawing the game on the real table, with a projector."""
