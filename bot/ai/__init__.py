"""The computer players. Each is given a seat's view, never the game."""
