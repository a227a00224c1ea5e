"""Getting ready to play: seats, obstacles, maps, lessons and the camera's wizard."""
