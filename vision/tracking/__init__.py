"""Following a stream of frames: motion, rest and moves."""
