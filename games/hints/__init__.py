"""Hints, which a worker finds with the solver."""
