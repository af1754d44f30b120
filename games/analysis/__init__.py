"""Finds where a played game lost its win. Imports no Django; only `examination` the solver."""
