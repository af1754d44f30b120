"""The compiled part of the bots: how they judge a board and look ahead."""
