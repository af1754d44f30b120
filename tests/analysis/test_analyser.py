"""The search for mistakes, compared with solving every position."""

import json

import pytest

from games import engine, solver
from games.analysis import report
from games.analysis.analyser import Analyser, Effort
from games.analysis.tree import GameTree
from games.analysis.verdicts import Survey
from tests.support.deals import KNOWN
from tests.support.games import imperfect_game, line_to_a_mistake
from tests.support.positions import arranged, dealt, playout

AMPLE = Effort(rounds=(60,), total_seconds=600, winning_lines=3)


def analysed(opening, steps, effort=AMPLE, proof=()):
    analyser = Analyser(GameTree(opening, steps), effort, list(proof))
    for _ in analyser.work():
        pass
    return analyser


def positions_of(opening, steps):
    history = engine.History(opening)
    yield opening
    for step in steps:
        history.step(step)
        yield history.position


@pytest.mark.parametrize("game", ["penguin", "australian", "golf", "pyramid"])
def test_every_verdict_and_better_move_agrees_with_solving_each_position(game):
    opening, found = dealt(game, KNOWN[game][0]), 0
    at_random = [[str(move) for move, _ in playout(opening, seed, 40)] for seed in range(4)]
    for steps in (imperfect_game(opening, 0), imperfect_game(opening, 1), *at_random):
        positions = list(positions_of(opening, steps))
        analyser = analysed(opening, steps)
        truth = [solver.solve(position, 60).verdict for position in positions]
        assert analyser.survey.by_step() == truth
        for mistake in report.mistakes(analyser.survey, analyser.winning_lines()):
            before = positions[mistake["step"] - 1]
            assert solver.solve(engine.play(before, mistake["better"]), 60).verdict == "won"
            assert not mistake["line"] or engine.is_won(engine.play_line(before, mistake["line"]))
            found += 1
    assert found


def test_a_line_is_bisected_and_a_won_one_needs_no_search():
    deck, proof = KNOWN["australian"]
    opening = dealt("australian", deck)
    assert analysed(opening, proof).notes["searches"] == []
    lost = analysed(opening, ["s-w"] * 24, proof=proof)
    assert len(lost.survey.mistakes()) == 1
    assert len(lost.notes["searches"]) <= 6


def test_a_mistake_made_a_thousand_times_is_reported_each_time_and_solved_once():
    deck, proof = KNOWN["australian"]
    opening = dealt("australian", deck)
    line = line_to_a_mistake(opening, proof)
    analyser = analysed(opening, line + ["undo", line[-1]] * 999, proof=proof)
    mistakes = report.mistakes(analyser.survey, analyser.winning_lines())
    assert [mistake["step"] for mistake in mistakes] == list(range(len(line), len(line) + 1999, 2))
    assert {mistake["number"] for mistake in mistakes} == {len(line)}
    assert [mistake["regained_at"] for mistake in mistakes[-2:]] == [len(line) + 1997, None]
    assert len(analyser.notes["searches"]) <= 8


def test_work_goes_on_from_its_notes_after_every_search():
    opening = dealt("australian", KNOWN["australian"][0])
    steps = imperfect_game(opening, 1)
    tree, notes = GameTree(opening, steps), None
    while True:
        resumed = Analyser(tree, AMPLE, [], notes)
        if next(resumed.work(), "done") == "done":
            break
        notes = json.loads(json.dumps(resumed.notes))
    whole = analysed(opening, steps)
    assert resumed.survey.by_step() == whole.survey.by_step()
    assert resumed.winning_lines() == whole.winning_lines()
    assert len(resumed.notes["searches"]) == len(whole.notes["searches"]) > 3


def test_what_the_budget_does_not_reach_stays_undecided():
    deck, proof = KNOWN["australian"]
    one_search = Effort(rounds=(60,), total_seconds=1e-9, winning_lines=3)
    survey = analysed(dealt("australian", deck), ["s-w"] * 24, one_search, proof).survey
    assert survey.by_step() == ["won", *["unknown"] * 23, "lost"]
    assert survey.mistakes() == []


def test_doubt_is_narrowed_from_both_ends_and_no_mistake_is_named_inside_it():
    opening = dealt("freecell", KNOWN["freecell"][0])
    tree = GameTree(opening, KNOWN["freecell"][1][:40])
    survey, asked = Survey(tree), []
    truth = ["won"] * 12 + ["unknown"] * 15 + ["lost"] * 14
    for node in survey.questions(1):
        asked.append(node)
        survey.learn(node, truth[node], 1, "t1-c1")
    assert survey.by_step() == truth
    assert survey.mistakes() == []
    assert len(asked) == len(set(asked)) < 13
    assert next(survey.questions(2)) in range(12, 27)


def test_time_is_shared_out_by_the_position_that_was_looked_at():
    deck, proof = KNOWN["australian"]
    opening = dealt("australian", deck)
    line = line_to_a_mistake(opening, proof)
    survey = analysed(opening, [*line, "restart"]).survey
    times = [*range(100, 100 * len(line) + 1, 100), 100 * len(line) + 9000]
    assert report.time_spent(survey, times, times[-1] + 3000) == {
        "won": 100 * len(line) + 3000,
        "lost": 9000,
        "unknown": 0,
        "thinks": [{"at": len(line), "ms": 9000}, {"at": len(line) + 1, "ms": 3000}],
    }
    assert report.moves_made(survey) == {"moves": 0, "taken_back": len(line)}


def test_a_move_that_can_be_reversed_shares_its_verdict_both_ways():
    opening = arranged("spider2", t1="9S 8H", t2="9H", t3="<KS> 7H")
    tree = GameTree(opening, ["t1-t2", "t3-t2"])
    won, lost = Survey(tree), Survey(tree)
    won.learn(0, "won", 1, "t3-t1")
    assert won.by_step() == ["won", "won", "unknown"]
    assert won.keeping_moves[1] == "t2-t1"
    lost.learn(1, "lost", 1, None)
    assert lost.by_step() == ["lost"] * 3
    lost = Survey(tree)
    lost.learn(2, "lost", 1, None)
    assert lost.by_step() == ["unknown", "unknown", "lost"]


def test_positions_between_two_failed_searches_are_offered_afterwards():
    survey = Survey(GameTree(dealt("australian", KNOWN["australian"][0]), ["s-w"] * 12))
    asked = []
    for ask in (survey.questions, survey.skipped):
        asked.append([])
        for node in ask(1):
            survey.learn(node, "unknown", 1, None)
            asked[-1].append(node)
    assert all(asked)
    assert sorted(asked[0] + asked[1]) == list(range(13))
