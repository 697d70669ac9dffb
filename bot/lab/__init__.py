"""Measuring and training the AI. Only the command line imports this."""
