"""A compiled copy of every variant's rules, for the general search, par, grading and the bots.

The tests compare it with the engine.
"""
