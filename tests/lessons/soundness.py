"""Whether a lesson's position is one that the rules could lead to."""

from collections import Counter
from itertools import chain

from games.engine import Building
from games.engine.building import base_rank
from games.engine.cards import KING, rank


def check_position(position):
    variant, piles = position.variant, position.piles
    assert sorted(position.deck) == sorted(variant.pack)
    assert sorted(chain(*piles.values())) == list(range(len(variant.pack)))
    assert tuple(piles) == variant.piles
    (_check_building if isinstance(variant, Building) else _check_clearing)(position)


def _check_building(position):
    variant, piles = position.variant, position.piles
    for name in variant.tableau:
        is_down = [at in position.face_down for at in piles[name]]
        assert is_down == sorted(is_down, reverse=True)
        assert not any(is_down[-1:] if variant.face_up or variant.face_down else is_down)
    assert all(len(piles[name]) <= 1 for name in variant.cell_piles)
    for name in variant.foundation_piles:
        ranks = list(map(rank, position.cards(name)))
        if name == "f":
            assert ranks == [*range(KING, 0, -1)] * (len(ranks) // KING)
        else:
            assert ranks == [(base_rank(position) + n - 1) % KING + 1 for n in range(len(ranks))]
            assert {card[1] for card in position.cards(name)} <= {name[1]}


def _check_clearing(position):
    variant, piles = position.variant, position.piles
    for name, covers in variant.covers.items():
        is_covered = any(piles[cover] for cover in covers)
        assert len(piles[name]) <= variant.depth
        assert piles[name] or not is_covered
        for at in piles[name]:
            is_free = not is_covered and at == piles[name][-1]
            assert (at in position.face_down) == (variant.covered_face_down and not is_free)
    if variant.play == "pairs":
        gone = Counter(map(rank, position.cards("f")))
        assert all(gone[number] == gone[KING - number] for number in range(1, KING))
