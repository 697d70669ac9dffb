"""The same deals for many people, each alone against the AI. They only fill in a table's setup."""
