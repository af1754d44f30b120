"""Deals written as files hold them."""

from random import Random

from games import engine
from games.dealfiles import Aside, Fault, read_deals
from games.engine import Clearing


def shuffle(game, seed=1):
    pack = engine.get_variant(game).pack
    return tuple(Random(seed).sample(pack, len(pack)))


def layout(game, deck):
    opening = engine.deal(engine.get_variant(game), tuple(deck))
    return game, {pile: opening.cards(pile) for pile in opening.piles}


def board_text(game, deck):
    """As PySol prints a deal."""
    variant = engine.get_variant(game)
    opening = engine.deal(variant, tuple(deck))
    lines = [opening.piles[name] for name in variant.tableau]
    if isinstance(variant, Clearing) and variant.depth == 1:
        rows = [[n for n in variant.tableau if variant.places[n][0] == row] for row in range(7)]
        lines = [[opening.piles[name][0] for name in row] for row in rows if row]
    text = ""
    if "s" in opening.piles:
        text += f"Talon: {' '.join(opening.cards('s')[::-1])}\n"
    if opening.piles.get("w"):
        text += f"Foundations: {opening.top('w')}\n"
    elif tops := [top for name in opening.piles if name[0] == "f" and (top := opening.top(name))]:
        text += f"Foundations: {' '.join(f'{card[1]}-{card[0]}' for card in tops)}\n"
    if any(cells := [opening.top(name) for name in opening.piles if name[0] == "c"]):
        text += f"Freecells: {' '.join(card or '-' for card in cells)}\n"
    for line in lines:
        text += " ".join(f"<{deck[at]}>" if at in opening.face_down else deck[at] for at in line)
        text += "\n"
    return text


def findings(content, game=None):
    data = content.encode() if isinstance(content, str) else content
    return read_deals(data, engine.get_variant(game) if game else None)


def read(content, game=None):
    return [found for found in findings(content, game) if not isinstance(found[1], Aside)]


def asides(content, game=None):
    return [(line, it.text) for line, it in findings(content, game) if isinstance(it, Aside)]


def entries(content, game=None):
    found = [entry for _, entry in read(content, game)]
    assert not [entry for entry in found if isinstance(entry, Fault)]
    return found


def faults(content, game=None):
    return {line: fault.cause for line, fault in read(content, game) if isinstance(fault, Fault)}
