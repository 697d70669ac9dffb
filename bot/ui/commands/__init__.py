"""Slash commands and button handlers, a module to a subject. The router finds them all."""
