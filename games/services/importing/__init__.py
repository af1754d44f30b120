"""Brings the deals of a file into the site. Only `settling` and `working` import the solver."""
