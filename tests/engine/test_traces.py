import pytest

from games.engine import legal_moves, play, variants
from tests.support.positions import dealt
from tests.support.shared_data import shared_lines


@pytest.mark.parametrize("game", variants())
def test_every_legal_move_matches_the_outside_traces(game):
    for trace in shared_lines(f"traces/{game}.jsonl"):
        position = dealt(game, trace["deck"])
        for legal, move in zip(trace["legal"], [*trace["moves"], None], strict=True):
            assert sorted(map(str, legal_moves(position))) == sorted(legal.split())
            if move:
                position = play(position, move)
