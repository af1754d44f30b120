"""What builds up over a week or a month: trophies, and the standings by medals."""
