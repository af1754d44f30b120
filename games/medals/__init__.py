"""Medals: the three times to beat on each daily, and what a win earns against them."""
