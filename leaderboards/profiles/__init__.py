"""A player's own history, streaks and records."""
