"""Guests: recognising them, moving them to another browser, and merging them into accounts."""
