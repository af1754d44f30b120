"""Tournaments: timed rounds for up to 500 entrants. See `docs/players/tournaments.md`."""
