"""Whether only luck could have told a losing move from the better one."""

import json
from dataclasses import replace

import pytest

from games.analysis import luck
from games.analysis.analyser import Analyser, Effort
from games.analysis.tree import GameTree
from tests.support.deals import KNOWN
from tests.support.positions import dealt

EFFORT = Effort(rounds=(60,), total_seconds=600, winning_lines=3, luck_trials=3)
DECK, PROOF = KNOWN["russian"]
# The same move loses twice. At first other moves are plainly better, and later they are not.
BLUNDER, GAMBLE = ["t5-t1x4"], [*PROOF[:9], "t5-t1x4"]


def analyser_of(steps, effort=EFFORT, notes=None):
    return Analyser(GameTree(dealt("russian", DECK), steps), effort, [], notes)


def unlucky_steps(steps, effort=EFFORT):
    analyser = analyser_of(steps, effort)
    for _ in analyser.work():
        pass
    assert analyser.survey.mistakes() == [len(steps)]
    return analyser.unlucky_steps()


def test_a_move_that_wins_other_shuffles_as_often_was_bad_luck():
    assert (unlucky_steps(BLUNDER), unlucky_steps(GAMBLE)) == (set(), {len(GAMBLE)})


def test_it_was_no_luck_for_a_player_who_had_seen_every_card():
    assert unlucky_steps([*PROOF[:-1], "restart", *GAMBLE]) == set()


def test_a_trial_can_be_paused_after_any_shuffle():
    analyser = analyser_of(GAMBLE)
    while next(analyser.work(), "done") != "done":
        analyser = analyser_of(GAMBLE, notes=json.loads(json.dumps(analyser.notes)))
    assert analyser.unlucky_steps() == {len(GAMBLE)}


def test_nothing_is_tried_beyond_the_analysis_budget():
    spent = analyser_of(GAMBLE, replace(EFFORT, luck_trials=0))
    for _ in spent.work():
        pass
    resumed = analyser_of(GAMBLE, replace(EFFORT, total_seconds=0), spent.notes)
    assert (list(resumed.work()), resumed.unlucky_steps()) == ([], set())


@pytest.mark.parametrize(
    ("both", "played", "better", "is_luck"),
    [(0, 8, 12, True), (0, 7, 13, False), (300, 0, 1, False), (300, 0, 0, True), (5, 0, 0, False)],
)
def test_luck_takes_evidence(both, played, better, is_luck):
    counts = {"both": both, "only_played": played, "only_better": better}
    assert luck.was_luck(luck.new_trial() | counts) == is_luck
