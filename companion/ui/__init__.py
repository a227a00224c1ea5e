"""Kivy screens and widgets. Call `display.prepare` before importing any other module here."""
