"""Trains the networks in `vision/dice`. The app never imports it; docs/dice.md says how to run it."""
