"""Decks that are stacked to give a certain table."""

import json

from games.engine import deal, get_variant, legal_moves, play, play_line
from tests.support.positions import shuffled
from tests.support.processes.programs import ROOT

_LONG_ENOUGH = 26


def stacked(game, places):
    """These cards at these places in the deck, and the rest from low to high."""
    rest = [card for card in get_variant(game).pack if card not in places.values()]
    rest.sort(key=lambda card: "A23456789TJQK".index(card[0]))
    return " ".join(places.get(at) or rest.pop(0) for at in range(52))


def long_column(game):
    """A deck, and moves that make a column as long as the variant's get in play."""
    if game == "australian":
        known = json.loads((ROOT / "tests/vectors/column-of-33.json").read_text())
        return known["deck"], known["moves"]
    opening = shuffled(game, seed=1)
    variant, deck, line = opening.variant, list(opening.deck), []
    if variant.family == "clearing":
        return " ".join(deck), line
    column = max(variant.tableau, key=lambda pile: len(opening.piles[pile]))
    ranks = "KQJT98765432A"
    if variant.foundations == "beak":
        ranks = (ranks * 2).split(deck[0][0])[1]
    loose = [at for at, card in enumerate(deck) if card[0] in ranks]

    def stack(at, fits):
        """Swaps the card at this place for one that fits, if any is left."""
        for other in loose if at in loose else ():
            deck[at], deck[other] = deck[other], deck[at]
            if fits(deck[at]):
                loose.remove(at)
                return True
            deck[at], deck[other] = deck[other], deck[at]
        return False

    def lengthen(position):
        for pile in variant.tableau:
            cards = position.piles[pile]
            count = min(3, len(cards)) if variant.lift == "group" else 1
            move = f"{pile}-{column}" + f"x{count}" * (count > 1)
            if pile != column and cards and stack(cards[-count], lambda card: goes(move, card)):  # noqa: B023
                return move
        return "s-t" if "s-t" in map(str, legal_moves(position)) else None

    def goes(move, card):
        before = play_line(deal(variant, tuple(deck)), line)
        return card[0] != "A" and move in map(str, legal_moves(before))

    position = opening
    while len(position.piles[column]) < _LONG_ENOUGH:
        stack(position.piles[column][-1], lambda card: card[0] == ranks[0])
        if not (move := lengthen(play_line(deal(variant, tuple(deck)), line))):
            break
        position = play(play_line(deal(variant, tuple(deck)), line), move)
        line.append(move)
    return " ".join(deck), line
