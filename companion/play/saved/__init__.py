"""Saved games: history, photos of rulings, reports and export."""
