"""Two requests at the same moment, on PostgreSQL."""

from functools import partial

import pytest

from accounts.guests.merging import merge
from accounts.players import create_guest
from accounts.security import CodedError
from games.common import days
from games.models.puzzle import PuzzleRecord, Rush
from games.puzzles import of_the_day, rush, stream, tries
from tests.support.databases import overlap
from tests.support.puzzles import RIGHT, WRONG, rush_of, stock_up

pytestmark = pytest.mark.usefixtures("postgres_db", "at_noon")


def solving(player, puzzle):
    return partial(tries.count, player=player, puzzle=puzzle, move=RIGHT, is_solved=True)


def test_tries_at_once_are_each_counted_once():
    (one, other, third), player = stock_up(3), create_guest()
    first, second = overlap(solving(player, one), solving(player, one))
    assert first == second
    overlap(solving(player, other), solving(player, third))
    assert PuzzleRecord.objects.get().tries == 3
    overlap(solving(create_guest(), one), solving(create_guest(), one))
    one.refresh_from_db()
    assert one.tries == 3


def test_two_tabs_get_the_same_puzzle_and_the_same_rush_and_one_answer_counts():
    stock_up(8)
    player = create_guest()
    for action in (
        partial(of_the_day.puzzle_of, days.today()),
        partial(stream.turn_of, player, "penguin"),
        partial(rush_of, player, score=0),
    ):
        first, second = overlap(action, action)
        assert first == second
    answer = partial(rush.answer, rush=first, number=1)
    outcomes = overlap(partial(answer, move=WRONG), partial(answer, move=RIGHT))
    assert [outcome for _, outcome in outcomes] == ["wrong", "wrong"]
    assert len(Rush.objects.get().answers) == 1


def test_a_try_by_a_guest_who_is_just_being_merged_is_refused():
    [puzzle], guest, account = stock_up(1), create_guest(), create_guest()
    with pytest.raises(CodedError, match="nothing was done"):
        overlap(partial(merge, guest=guest, into=account), solving(guest, puzzle))
