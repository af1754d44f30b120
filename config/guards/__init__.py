"""Middleware that makes sure that a request acts once, and for the right player."""
