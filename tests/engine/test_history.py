import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import History, MoveError, legal_moves, parse_move, play_line, variants
from tests.support.positions import playout, shuffled

games = st.sampled_from(list(variants()))


@settings(max_examples=40)
@given(games, st.integers())
def test_cards_are_conserved_and_undo_restores_every_position(game, seed):
    positions = [shuffled(game, seed)]
    history = History(positions[0])
    for move, position in playout(positions[0], seed, 40):
        history.step(str(move))
        positions.append(position)
        held = sorted(at for pile in position.piles.values() for at in pile)
        assert held == list(range(len(position.deck)))
    for position in reversed(positions[:-1]):
        history.step("undo")
        assert history.position == position
    assert history.line == []


def test_play_goes_on_rightly_after_undo_and_restart():
    opening = shuffled("klondike", 1)
    history = History(opening)
    for seed, step in enumerate(["undo", "undo", "restart", "undo", "undo"]):
        for move, _ in playout(history.position, seed, 17):
            history.step(str(move))
        history.step(step)
        assert history.position == play_line(opening, history.line)
    assert len(history.line) == 32


def test_a_card_is_shown_once_and_stays_seen():
    history = History(shuffled("australian", 1))
    assert [history.step(step) for step in ("s-w", "undo", "s-w", "s-w")] == [[28], [], [], [29]]
    history.step("restart")
    assert history.seen == set(range(30))


@settings(max_examples=300)
@given(
    games,
    st.from_regex(r"([tc]\d\d?|f[CDHS]?|[swt])[-+]([tc]\d|f[HS]?|[swt])(x\d)?", fullmatch=True)
    | st.text(),
)
def test_any_text_is_either_a_legal_move_or_refused_with_nothing_changed(game, text):
    opening = shuffled(game, 2)
    history = History(opening)
    try:
        history.step(text)
    except MoveError as error:
        assert str(error)
        assert (history.position, history.line) == (opening, [])
    else:
        assert text == "restart" or parse_move(text) in legal_moves(opening)


@pytest.mark.parametrize("text", ["", "t0-t1", "t1-t2x0", "T1-T2", "t1-t2\n", "t1+t2x2", "t١-t2"])  # noqa: RUF001
def test_malformed_moves_are_named_as_such(text):
    with pytest.raises(MoveError, match="is not a move"):
        parse_move(text)
