"""The daily, weekly and monthly leaderboards."""
