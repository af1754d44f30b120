"""Replays, ghosts and the analysis of finished games."""
