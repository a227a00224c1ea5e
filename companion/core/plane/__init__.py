"""Geometry on the open table, in millimetres and degrees."""
