"""Photos to a rig, and the printables."""
