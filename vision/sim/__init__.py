"""The simulated table: pieces drawn into camera frames, for the real tracker to read."""
