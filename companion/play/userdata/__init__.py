"""The data folder: settings, rosters, maps, courses, and files to bring or take away."""
