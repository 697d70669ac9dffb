"""The plain values that the store keeps and every layer above it passes around."""
