"""Everything that Discord sees: commands, buttons, screens and their delivery."""
