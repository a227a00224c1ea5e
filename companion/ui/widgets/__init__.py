"""The theme, and the small widgets that every screen is built from."""
