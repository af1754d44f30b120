"""Calibrates the bots, and checks their ratings and the medal times."""
