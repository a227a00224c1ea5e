"""Hex cells, maps, and the questions that hex games ask."""
