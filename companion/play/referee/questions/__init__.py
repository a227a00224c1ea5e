"""Each form of ask, put to the players as a prompt."""
