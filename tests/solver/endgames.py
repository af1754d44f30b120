"""Random positions with so few cards left that every line of play can be tried."""

import random
from dataclasses import replace

from games.engine import get_variant
from games.engine.cards import RANKS, SUITS, rank
from games.engine.position import Layout


def endgame(game, seed, cards, columns, talon=0, draw=None, **rules):
    """A Klondike or Yukon position with `cards` not yet home, `talon` of them off the columns."""
    chance = random.Random(seed)
    variant = replace(get_variant(game), columns=(1,) * columns, **rules)
    if draw:
        variant = replace(variant, stock=replace(variant.stock, draw=draw))
    heights = dict.fromkeys(SUITS, len(RANKS))
    for _ in range(cards):
        heights[chance.choice([suit for suit in SUITS if heights[suit]])] -= 1
    piles, left = dict.fromkeys(variant.piles, ()), []
    for at, card in enumerate(variant.pack):
        if rank(card) <= heights[card[1]]:
            piles["f" + card[1]] += (at,)
        else:
            left.append(at)
    chance.shuffle(left)
    if variant.stock:
        waste = chance.randint(0, talon)
        piles["w"], piles["s"] = tuple(left[:waste]), tuple(left[waste:talon])
    for at in left[talon:]:
        piles[chance.choice(variant.tableau)] += (at,)
    face_down = set(piles.get("s", ()))
    for name in variant.tableau:
        face_down.update(piles[name][: -chance.randint(1, variant.face_up)])
    return Layout(variant, variant.pack, piles, frozenset(face_down))
