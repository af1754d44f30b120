"""Finds where a played game became unwinnable. Only `analyser` imports the solver."""
