"""Ways for a test to come by a position."""

import random

from games.engine import deal, get_variant, legal_moves, parse_deck, play
from games.engine.position import Layout


def dealt(game, deck):
    variant = get_variant(game)
    return deal(variant, parse_deck(deck, variant.pack))


def shuffled(game, seed):
    variant = get_variant(game)
    return deal(variant, tuple(random.Random(seed).sample(variant.pack, len(variant.pack))))


def arranged(game, beak=None, redeals=0, **piles):
    """A position from piles in notation, `<7H>` being face down. Other cards are out of play."""
    variant = get_variant(game)
    deck, face_down = [beak] if beak else [], set()
    laid_out = dict.fromkeys(variant.piles, ())
    for name, text in piles.items():
        assert name in laid_out
        for card in text.split():
            if card.startswith("<"):
                face_down.add(len(deck))
            laid_out[name] += (len(deck),)
            deck.append(card.strip("<>"))
    deck += ["??"] * (len(variant.pack) - len(deck))
    return Layout(variant, tuple(deck), laid_out, frozenset(face_down), redeals)


def playout(position, seed, length):
    """Yields each random move with the position after it."""
    chance = random.Random(seed)
    for _ in range(length):
        if not (moves := legal_moves(position)):
            return
        move = chance.choice(moves)
        position = play(position, move)
        yield move, position
