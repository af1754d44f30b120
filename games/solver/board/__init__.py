"""The rules of every variant once more, compiled, for work that plays many games through.

Par and grading run on it. No verdict does, and the tests compare it with the engine.
"""
