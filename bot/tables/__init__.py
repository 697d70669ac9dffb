"""Lobbies, seats, clocks and AI turns. Knows nothing of Discord."""
