import json
from functools import cache
from itertools import islice

import pytest
from django.core.management import CommandError, call_command

from games.engine import get_variant, is_won, legal_moves, play, play_line
from games.solver import solve
from games.tactics.choices import choices, key_of, safe_move
from games.tactics.judging import good_puzzle
from games.tactics.mining import mine
from games.tactics.puzzle import Puzzle
from games.tactics.refuting import LONGEST_LINE, refute
from tests.support.positions import arranged, playout, shuffled

# Seeds that soon give a puzzle in the variants where that is rare.
SEEDS = {"freecell": "5", "klondike3": "7", "spider": "10"}


@cache
def mined(game):
    return next(filter(None, mine(get_variant(game), SEEDS.get(game, "test"))))


GAMES = ["penguin", "australian", "russian", "pyramid", "tripeaks", "golf", *SEEDS]


@pytest.mark.xdist_group("mining")
@pytest.mark.parametrize("game", GAMES)
class TestAMinedPuzzle:
    def test_gives_every_legal_move_the_solvers_verdict(self, game):
        puzzle = mined(game)
        position = puzzle.position
        verdicts = {
            str(move): solve(play(position, move)).verdict for move in legal_moves(position)
        }
        assert puzzle.answers == [move for move in verdicts if verdicts[move] == "won"]
        assert sorted(puzzle.answers) == sorted([*puzzle.wins, *puzzle.idle])
        assert {verdicts[move] for move in puzzle.losses} == {"lost"}
        for move, line in puzzle.wins.items():
            assert is_won(play_line(position, [move, *line]))

    def test_is_hard_to_guess_and_short_to_refute(self, game):
        puzzle = mined(game)
        options = [str(each.moves[0]) for each in choices(puzzle.position)]
        assert 0 < 2.5 * sum(move in puzzle.wins for move in options) <= len(options)
        assert safe_move(puzzle.position) is None
        for move, refutation in puzzle.losses.items():
            assert len(refutation.line) <= LONGEST_LINE
            assert not is_won(play_line(puzzle.position, [move, *refutation.line]))

    def test_comes_back_whole_from_json(self, game):
        assert Puzzle.from_json(json.loads(json.dumps(mined(game).to_json()))) == mined(game)


@pytest.mark.parametrize("game", ["penguin", "australian", "freecell", "tripeaks"])
def test_only_a_lost_position_has_a_refutation(game):
    ends = [
        position for seed in range(6) for _, position in playout(shuffled(game, seed), seed, 70)
    ]
    refuted = [position for position in ends[::9] if refute(position)]
    assert refuted
    assert {solve(position).verdict for position in refuted} == {"lost"}


def test_moves_to_different_empty_cells_are_one_choice_and_a_move_between_cells_is_none():
    position = arranged("freecell", t1="9S 5H", c1="KD", **{f"t{n}": "2C" for n in range(2, 9)})
    first = choices(position)[0]
    assert [str(move) for move in first.moves] == ["t1-c2", "t1-c3", "t1-c4"]
    assert key_of(play(position, "c1-c2")) == key_of(position)
    assert all(each.moves[0].source != "c1" for each in choices(position))


@pytest.mark.parametrize(
    ("game", "waste", "is_a_choice"),
    [("klondike", "5H", False), ("klondike3", "5H 6H 7H", False), ("klondike3", "5H", True)],
)
def test_turning_the_stock_is_a_choice_only_if_it_does_not_come_round(game, waste, is_a_choice):
    position = arranged(game, w=waste, s="<9C> <9D> <9H> <9S>")
    assert bool(choices(position)) == is_a_choice


def test_a_position_in_which_most_moves_win_is_no_puzzle():
    assert good_puzzle(shuffled("penguin", 1), []) is None


def test_one_kind_of_answer_does_not_rule():
    found = list(islice(filter(None, mine(get_variant("tripeaks"), "test")), 20))
    assert sum(list(puzzle.wins) == ["s-w"] for puzzle in found) <= 8


def printed(capsys, *options):
    call_command("puzzles", *options)
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_the_command_prints_the_same_puzzles_for_the_same_seed(capsys):
    options = "--game", "golf", "--count", "3", "--seed"
    lines = printed(capsys, *options, "test")
    assert len({line["deck"] for line in lines}) == 3
    assert (lines[0]["moves"], lines[0]["answers"]) == (
        [*mined("golf").moves],
        mined("golf").answers,
    )
    assert printed(capsys, *options, "test") == lines != printed(capsys, *options, "other")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--game", "klondike", "--seconds", "0.05", "--seed", "test"], "no klondike puzzle in"),
        (["--game", "chess"], "chess"),
        (["--game", "golf", "--count", "0"], "whole number from 1"),
    ],
)
def test_the_command_names_the_cause_of_a_failure(options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("puzzles", *options)
