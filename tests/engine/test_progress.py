import random
from dataclasses import replace
from itertools import accumulate

import pytest

from games.engine import play, progress, variants
from tests.support.deals import KNOWN
from tests.support.positions import dealt


def positions_of(game):
    deck, proof = KNOWN[game]
    return list(accumulate(proof, play, initial=dealt(game, deck)))


@pytest.mark.parametrize("game", variants())
def test_progress_climbs_from_0_to_100_all_through_a_won_game(game):
    figures = [progress(position) for position in positions_of(game)]
    assert (figures[0], figures[-1]) == (0, 100)
    assert max(figures[:-1]) < 100
    first, half, third = (figures[len(figures) * quarter // 4] for quarter in (1, 2, 3))
    assert 8 < first < half < third


@pytest.mark.parametrize("game", ["spider4", "yukon", "tripeaks"])
def test_progress_does_not_depend_on_face_down_cards(game):
    position = positions_of(game)[15]
    places = sorted(position.face_down)
    swaps = dict(zip(places, random.Random(1).sample(places, len(places)), strict=True))
    deck = tuple(position.deck[swaps.get(at, at)] for at in range(len(position.deck)))
    assert deck != position.deck
    assert progress(replace(position, deck=deck)) == progress(position)
