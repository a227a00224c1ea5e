"""A match in play: its questions, and the scene that each seat is shown."""
