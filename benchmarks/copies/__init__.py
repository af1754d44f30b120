"""Measures how copied lines are told from honest ones."""
