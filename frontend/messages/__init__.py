"""Translated messages for the browser's scripts. A page embeds those that it needs as JSON."""
