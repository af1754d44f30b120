import pytest

from games.engine import finishing_moves, is_won, play_line
from games.engine.cards import RANKS
from tests.support.positions import arranged


def all_home_but_hearts_from(rank):
    home = {f"f{suit}": " ".join(r + suit for r in RANKS) for suit in "CDS"}
    return home | {"fH": " ".join(r + "H" for r in RANKS[: RANKS.index(rank)])}


def finish(game, **piles):
    position = arranged(game, **piles, **all_home_but_hearts_from("J"))
    moves = finishing_moves(position)
    assert moves is None or is_won(play_line(position, moves))
    return moves and [str(move) for move in moves]


def test_a_game_is_decided_when_foundation_moves_alone_win():
    assert finish("australian", t1="KH JH", w="QH") == ["t1-f", "w-f", "t1-f"]


def test_a_game_is_open_while_a_card_blocks_a_lower_one():
    assert finish("australian", t1="JH KH", t2="QH") is None


def test_a_game_is_open_while_a_card_is_face_down():
    assert finish("klondike", t1="<KH> QH JH") is None


@pytest.mark.parametrize("game", ["australian", "klondike3"])
def test_a_stock_keeps_a_game_open(game):
    assert finish(game, t1="QH JH", s="<KH>") is None


def test_klondike_goes_through_its_stock_to_finish():
    assert finish("klondike", t1="KH", w="JH QH") == ["w-s", "s-w", "w-f", "s-w", "w-f", "t1-f"]
