"""Private leaderboards that players join by invitation."""
