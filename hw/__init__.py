"""Devices: cameras and the button panel. Knows no tags and no games."""
