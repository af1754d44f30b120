"""Measures the solvers: `python -m benchmarks.solvers --help`."""
