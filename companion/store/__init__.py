"""SQLite: saved games."""
