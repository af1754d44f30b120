"""Rooms in which friends race each other on one deal."""
