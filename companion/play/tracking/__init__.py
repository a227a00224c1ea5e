"""The camera's thread, its latest reading, and the hands that move the pieces."""
