"""Slash commands and button handlers, a module to a subject."""
