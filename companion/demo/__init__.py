"""The app playing by itself: the driver, tours, simulated games and the benchmark."""
