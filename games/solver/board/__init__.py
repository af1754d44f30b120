"""A compiled copy of every variant's rules, for par and grading, which play many games through.

No verdict depends on it, and the tests compare it with the engine.
"""
