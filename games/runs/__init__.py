"""A run is one player's timed attempt at a contest. This checks, stores and ends runs."""
