"""Short proofs that a position is lost, and the puzzles that are made of them.

Only `judging` and `mining` import the solver.
"""
