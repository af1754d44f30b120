"""Finds wins that follow a line which the site had already shown to someone."""
