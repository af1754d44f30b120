"""Where a variant's deck goes when it is dealt."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby, zip_longest

from games.engine import Building, Clearing, Variant, deal, variants

Places = tuple[int, ...]


@dataclass(frozen=True)
class Shape:
    """The piles of an opening. Each number is an index into the deck."""

    # From the buried card to the top. Pyramid and TriPeaks have only rows.
    columns: list[Places]
    rows: list[Places]
    stock: Places
    cells: Places
    # Cards that start outside the tableau: the first of the waste, or the others of the beak's
    # rank.
    aside: Places
    face_down: frozenset[int]


@cache
def shape_of(variant: Variant) -> Shape:
    opening = deal(variant, tuple(sorted(variant.pack)))
    piles = opening.piles
    columns = [piles[name] for name in variant.tableau]
    rows = [tuple(at for at in row if at is not None) for row in zip_longest(*columns)]
    if isinstance(variant, Clearing) and variant.depth == 1:
        by_row = groupby(variant.tableau, key=lambda name: variant.places[name][0])
        columns, rows = [], [tuple(piles[name][0] for name in names) for _, names in by_row]
    aside = tuple(at for name in piles if name[0] in "fw" for at in piles[name])
    cells = tuple(at for name in piles if name[0] == "c" for at in piles[name])
    return Shape(columns, rows, piles.get("s", ())[::-1], cells, aside, opening.face_down)


def is_stock_size(size: int) -> bool:
    return any(size == len(shape_of(variant).stock) for variant in variants().values())


def has_beak(variant: Variant) -> bool:
    return isinstance(variant, Building) and variant.foundations == "beak"
