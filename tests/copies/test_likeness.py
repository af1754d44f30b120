from random import Random

import pytest

from games.copies import events, likeness
from games.engine import variants
from tests.support.deals import KNOWN
from tests.support.disguises import disguised
from tests.support.positions import dealt

LINE = list(range(40))


def events_of(game, line):
    return events.of_line(dealt(game, KNOWN[game][0]), line)


def differing(count, first=0):
    """A win that does something else in so many events."""
    return [1000 + event if first <= event < first + count else event for event in LINE]


def match(win, survey, lines=0):
    return likeness.against_survey(win, LINE, survey, likeness.needed_lead(not lines, lines))


@pytest.mark.parametrize("game", variants())
def test_a_disguise_changes_the_moves_and_hardly_the_events(game):
    deck, proof = KNOWN[game]
    copy = disguised(dealt(game, deck), proof, Random(1))
    assert copy != proof or game in ("golf", "tripeaks")
    assert len(set(events_of(game, proof)) - set(events_of(game, copy))) <= 4


def test_a_move_there_and_back_and_a_change_of_cell_are_no_events():
    proof = KNOWN["freecell"][1]
    parked = events_of("freecell", ["t1-c1"])
    assert len(parked) == 1 and events_of("freecell", ["t1-c3", "c3-c2"]) == parked
    at = next(at for at, move in enumerate(proof) if move[0] == "c" and "-t" in move)
    cell, column = proof[at].split("-")
    longer = [*proof[: at + 1], f"{column}-{cell}", *proof[at:]]
    assert events_of("freecell", longer) == events_of("freecell", proof)


def test_the_furthest_line_is_found_behind_undos_and_a_restart():
    deck, proof = KNOWN["golf"]
    steps = [*proof[:30], "undo", "undo", "restart", *proof[:3]]
    assert events.furthest_line(dealt("golf", deck), steps) == proof[:30]


def test_nothing_is_concluded_if_one_independent_win_is_as_close():
    far = [differing(12)] * 100
    assert match(LINE, far) == likeness.Match(length=40, misses=0, usual_misses=12, gap=0)
    assert match(LINE, [*far, differing(2)]) is None


def test_an_ending_of_ones_own_is_left_out_but_a_short_start_proves_nothing():
    survey = [differing(12)] * 100
    assert match(differing(12, first=28), survey).length == 28
    assert match(differing(25, first=15), survey) is None


def test_the_order_tells_where_every_win_has_the_same_events():
    survey = [Random(seed).sample(LINE, len(LINE)) for seed in range(100)]
    swapped = [event ^ 1 for event in LINE]
    assert match(swapped, survey).gap > 1
    assert match(Random(-200).sample(LINE, len(LINE)), survey) is None


def test_many_shown_lines_or_a_small_survey_need_a_clearer_match():
    survey = [differing(12)] * 100
    assert match(LINE, survey, lines=10) and not match(LINE, survey, lines=1000)
    assert not match(LINE, survey[:4])


def test_a_short_line_is_told_by_its_order_where_honest_wins_move_a_whole_part():
    line = LINE[:24]
    survey = [line[:8] + line[16:] + line[8:16]] * 100
    copy = [line[1], line[0], *line[2:10], *line[11:]]
    assert likeness.as_a_whole(copy, line, survey, likeness.SOLUTION_LEAD).misses == 1
    assert likeness.as_a_whole(survey[0], line, survey, likeness.SOLUTION_LEAD) is None
    assert likeness.as_a_whole(copy, line, [*survey, line], likeness.SOLUTION_LEAD) is None
