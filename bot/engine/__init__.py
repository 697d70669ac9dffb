"""The game of Hearts. Pure and immutable: a move returns the next state."""
