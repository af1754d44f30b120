"""One search for each kind of game, and the parts that they share."""
