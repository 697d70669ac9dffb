"""Keeps each board and hand on Discord showing its table's present state."""
