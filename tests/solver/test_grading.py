import json
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.engine import variants
from games.solver import Solution, solve
from games.solver.board.encoding import encode_board, encode_rules
from games.solver.board.moves import list_moves, most_moves, safe_move
from games.solver.grading import GRADES, THRESHOLDS_FILE, Difficulty, grade, hardness
from games.solver.grading.move_scores import score
from games.solver.grading.players import CAREFUL, RANDOM, play_games
from games.solver.jit import entry
from tests.solver.odd_variants import ODD_VARIANTS, shuffle_of
from tests.support.positions import arranged, playout, shuffled

WON = Solution("won", states=100)


@entry
def weigh_moves(board, rules, moves):
    count = list_moves(board, rules, moves)
    return safe_move(board, rules), [(move, score(board, rules, move)) for move in moves[:count]]


def scores(position):
    """The safe move and the score of each move, which are all that a player's choice uses."""
    board, rules = encode_board(position), encode_rules(position.variant)
    return weigh_moves(board, rules, np.zeros(most_moves(board, rules), np.int64))


def with_hidden_cards_shuffled(position, seed):
    deck, places = list(position.deck), sorted(position.face_down)
    for at, other in zip(places, Random(seed).sample(places, len(places)), strict=True):
        deck[at] = position.deck[other]
    return replace(position, deck=tuple(deck))


@pytest.mark.parametrize("game", [game for game in variants() if shuffled(game, 0).face_down])
def test_players_cannot_see_face_down_cards(game):
    for seed in range(4):
        for _, position in playout(shuffled(game, seed), seed, 40):
            assert scores(position) == scores(with_hidden_cards_shuffled(position, seed))


def test_a_random_player_takes_each_choice_equally_often():
    position = arranged("golf", t1="6C 5C", t2="7D", w="6S")
    assert play_games(position, RANDOM, 1000).win_rate == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("game", ["penguin", "freecell", "spider", "yukon", "pyramid"])
def test_care_wins_more_than_chance(game):
    deals = [shuffled(game, seed) for seed in range(60)]
    careful, random = (
        sum(play_games(deal, player, 10).win_rate for deal in deals) for player in (CAREFUL, RANDOM)
    )
    assert careful > 1.1 * random


def test_a_deal_that_plays_itself_is_too_easy():
    assert grade(shuffled("australian", 5), WON) == Difficulty(1, too_easy=True)
    assert not grade(shuffled("australian", 1), WON).too_easy


def test_search_effort_counts_and_time_does_not():
    position = shuffled("freecell", 1)
    assert hardness(position, replace(WON, states=10**5)) > hardness(position, WON)
    assert hardness(position, replace(WON, cpu_ms=900.0)) == hardness(position, WON)


def test_every_variant_is_calibrated():
    calibrated = json.loads(THRESHOLDS_FILE.read_text())
    assert calibrated.keys() == variants().keys()
    for cuts in calibrated.values():
        assert len(cuts) == GRADES - 1
        assert cuts == sorted(set(cuts))


@pytest.mark.parametrize("game", ["penguin", "tripeaks"])
def test_each_grade_holds_about_a_fifth_of_fresh_deals(game):
    grades, seed = Counter(), 0
    while grades.total() < 150:
        position, seed = shuffled(game, seed), seed + 1
        solution = solve(position, 60)
        if solution.verdict == "won" and not (difficulty := grade(position, solution)).too_easy:
            grades[difficulty.grade] += 1
    assert sorted(grades) == [1, 2, 3, 4, 5]
    assert all(15 <= deals <= 45 for deals in grades.values())


def test_a_variant_without_calibration_gets_a_spread_of_grades():
    variant = ODD_VARIANTS["three cells"]
    grades = {grade(shuffle_of(variant, seed), WON).grade for seed in range(40)}
    assert len(grades) >= 4
    assert grades <= {1, 2, 3, 4, 5}
