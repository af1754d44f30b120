"""The search that Klondike and Yukon share: one pack, built down in alternate colours.

Two cards of one rank and colour are *twins*, and make a *kind*. A card that lies on one twin can
cross to the other whenever that one is bare, so this search does not record which of them it lies
on. A position is then just the cards that have not moved yet, the cards that are home, and the size
of the waste. That loses nothing in Klondike. In Yukon it also lets a group land on one of its own
cards, so there a loss is a real loss, but a win has yet to be played out.
"""

from itertools import permutations

from games.engine.cards import SUITS
from games.solver.accepting import ANY, Accepted

BUILDS_ALTERNATELY: Accepted = {
    "family": ["building"],
    "suits": ["".join(order) for order in permutations(SUITS)],
    "copies": [1],
    "columns": ANY,
    "face_down": [None],
    "build": ["alternate"],
    "wrap": [False],
    "empty_column": ["last_rank"],
    "cells": [0],
    "filled_cells": [0],
    "foundations": ["ace"],
}
