"""The daily challenge: which deal each day has, and who has played it."""
