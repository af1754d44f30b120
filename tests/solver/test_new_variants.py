"""A variant that no kernel fits gets all that the site builds on a solver."""

from dataclasses import replace
from itertools import count

import pytest

from games import reasons
from games.analysis.analyser import Analyser, Effort
from games.analysis.tree import GameTree
from games.bots import playing
from games.engine import get_variant, is_won, parse_move, play_line
from games.solver import solve
from games.solver.grading import grade
from games.solver.par import shorten
from games.tactics.choices import can_be_taken_back, choices
from games.tactics.mining import mine
from tests.solver.odd_variants import ODD_VARIANTS, changed, shuffle_of
from tests.support.positions import arranged

VARIANTS = {
    "eightoff": get_variant("eightoff"),
    "scorpion": get_variant("scorpion"),
    "two copies": changed("fortythieves", suits="HS", columns=(2,) * 9, lift="sequence"),
    **{name: ODD_VARIANTS[name] for name in ("rows and aces", "wrapping", "golf twice")},
}


@pytest.mark.parametrize("name", VARIANTS)
def test_it_has_par_grades_reasons_analysis_and_bots(name):
    openings = (shuffle_of(VARIANTS[name], seed) for seed in count())
    opening = next(each for each in openings if solve(each).verdict == "won")
    solution = solve(opening)
    par = shorten(opening, solution.moves)
    assert is_won(play_line(opening, par))
    assert len(par) <= len(solution.moves)
    assert 1 <= grade(opening, solution).grade <= 5

    for played in range(0, len(par), 25):
        reason = reasons.of_move(play_line(opening, par[:played]), par[played:], set())
        assert reasons.sentence(reason, opening.deck)

    tree = GameTree(opening, [str(move) for move in par[:-5]])
    analyser = Analyser(tree, Effort(rounds=(10,), total_seconds=60, winning_lines=0), [])
    list(analyser.work())
    assert set(analyser.survey.by_step()) == {"won"}

    assert playing.play(opening, strength=8, seed=0).is_won


def test_eight_off_has_puzzles():
    puzzle = next(filter(None, mine(get_variant("eightoff"), "16")))
    assert puzzle.wins
    assert all(puzzle.losses.values())


def test_a_card_on_a_suits_second_foundation_can_be_taken_back():
    position = arranged("fortythieves", t1="4S 3S", fS="AS 2S 3S", fS2="AS 2S")
    position = replace(position, variant=changed("fortythieves", take_back=True))
    home = next(each for each in choices(position) if str(each.moves[0]) == "t1-f")
    assert can_be_taken_back(position, home)


def test_a_reason_follows_a_card_to_a_suits_second_foundation():
    position = arranged("fortythieves", t1="2S 9H", t2="TH", t3="AS", fS="AS 2S 3S")
    line = [parse_move(move) for move in ("t1-t2", "t3-f", "t1-f")]
    assert reasons.of_move(position, line, set()).code == "frees_home"
