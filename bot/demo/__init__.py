"""The real bot against an offline Discord, with the terminal as its client."""
