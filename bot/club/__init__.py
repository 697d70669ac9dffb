"""What a server makes of its games: ratings, records and leaderboards."""
