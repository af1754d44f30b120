"""Lays a deck out as the opening position."""

from games.engine import stock
from games.engine.cards import Deck, suit
from games.engine.position import Layout, Position
from games.engine.variant import Building, Variant


def deal(variant: Variant, deck: Deck) -> Position:
    piles: dict[str, list[int]] = {name: [] for name in variant.piles}
    undealt = list(range(len(deck)))
    if isinstance(variant, Building):
        sizes = variant.columns
        if variant.foundations == "beak":
            for at in range(1, len(deck)):
                if deck[at][0] == deck[0][0]:
                    piles["f" + suit(deck[at])].append(at)
                    undealt.remove(at)
    else:
        sizes = (variant.depth,) * len(variant.tableau)

    undealt.reverse()
    for row in range(max(sizes)):
        for name, size in zip(variant.tableau, sizes, strict=True):
            if row < size:
                piles[name].append(undealt.pop())
    if isinstance(variant, Building):
        for name in variant.cell_piles[: variant.filled_cells]:
            piles[name].append(undealt.pop())
    if variant.stock:
        if variant.stock.starts_waste and "w" in piles:
            piles["w"].append(undealt.pop())
        piles["s"] = undealt

    face_down = frozenset(undealt + _dealt_face_down(variant, piles))
    laid_out = {name: tuple(pile) for name, pile in piles.items()}
    return stock.show_top(Layout(variant, deck, laid_out, face_down))


def _dealt_face_down(variant: Variant, piles: dict[str, list[int]]) -> list[int]:
    if isinstance(variant, Building):
        counts = zip(variant.tableau, variant.dealt_face_down, strict=True)
        return [at for name, count in counts for at in piles[name][:count]]
    if not variant.covered_face_down:
        return []
    return [
        at
        for name, covers in variant.covers.items()
        for at in (piles[name] if covers else piles[name][:-1])
    ]
