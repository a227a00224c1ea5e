"""Reading thrown dice."""
