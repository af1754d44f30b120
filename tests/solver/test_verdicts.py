"""Checks every kernel's verdicts against other solvers, an unpruned search and each other."""

from collections import Counter
from itertools import chain, islice

import pytest

from games.engine import get_variant, legal_moves, play, play_line
from games.solver import solve
from games.solver.kernels import clearing, freecell, in_suit, klondike, penguin, spider, yukon
from tests.solver.endgames import endgame
from tests.solver.exhaustive import is_winnable
from tests.solver.odd_variants import changed, shuffle_of
from tests.support.positions import dealt, playout, shuffled
from tests.support.shared_data import shared_lines

BAKER = {"foundations": "ace", "wrap": False, "cells": 4, "columns": (7, 7, 7, 7, 6, 6, 6, 6)}
CLEARING_GAMES = [
    ("golf", {}),
    ("tripeaks", {}),
    ("pyramid", {}),
    ("golf", {"wrap": True, "stock": {"draw": 2, "starts_waste": False}}),
    ("pyramid", {"stock": {"top_face_up": False, "passes": 2}}),
]


def verdict_of(position):
    return solve(position, seconds=60).verdict


def deals(game, count, **rules):
    return (shuffle_of(changed(game, **rules), seed) for seed in range(count))


def winnable_deals(game, count, **rules):
    won = (each for each in deals(game, 10_000, **rules) if verdict_of(each) == "won")
    return islice(won, count)


def endgames(game, count, **layout):
    return (endgame(game, seed, **layout) for seed in range(count))


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *((name, None) for name in ("australian", "russian", "freecell", "yukon", "penguin-hard")),
        *((name, 400) for name in ("golf", "tripeaks", "pyramid")),
        *((name, 60) for name in ("klondike", "klondike3")),
        ("penguin", 1000),
    ],
)
def test_verdicts_agree_with_other_solvers(name, count):
    for known in shared_lines(f"verdicts/{name}.jsonl")[:count]:
        if known["verdict"] != "unknown":
            assert verdict_of(dealt(known["game"], known["deck"])) == known["verdict"], known


@pytest.mark.parametrize(
    ("game", "seeds", "fewest", "most"),
    [
        ("australian", range(500), 120, 175),
        ("russian", range(500), 20, 55),
        ("penguin", range(300), 297, 300),
        ("freecell", range(300), 300, 300),
        ("klondike", range(19, 50), 28, 30),
        ("klondike3", range(19, 50), 28, 30),
        ("yukon", range(18), 15, 15),
    ],
)
def test_every_deal_is_decided_and_the_known_share_is_won(game, seeds, fewest, most):
    verdicts = Counter(verdict_of(shuffled(game, seed)) for seed in seeds)
    assert "unknown" not in verdicts
    assert fewest <= verdicts["won"] <= most


@pytest.mark.parametrize(
    ("game", "seed", "stride"),
    [
        *(("australian", seed, 1) for seed in (1, 5, 6)),
        *(("russian", seed, 1) for seed in (13, 27, 63)),
        *((game, 1, 1) for game in ("klondike", "klondike3", "yukon")),
        ("spider2", 1, 9),
    ],
)
def test_the_positions_along_a_winning_line_are_won(game, seed, stride):
    position = shuffled(game, seed)
    line = solve(position, seconds=60).moves
    for played in range(0, len(line) + 1, stride):
        assert verdict_of(play_line(position, line[:played])) == "won"


@pytest.mark.parametrize(
    ("starts", "random_moves", "fewest_losses"),
    [
        *((winnable_deals(game, 15, **rules), 60, 20) for game, rules in CLEARING_GAMES),
        *((winnable_deals(game, 25), 40, 10) for game in ("australian", "russian")),
        (winnable_deals("australian", 25, stock={"draw": 2}, face_up=3), 40, 10),
        *((deals("penguin", 30, **rules), 25, 20) for rules in ({"cells": 3}, {"cells": 5}, BAKER)),
        (deals("freecell", 40), 30, 41),
        (endgames("klondike", 40, cards=30, columns=5, talon=12), 15, 21),
        (endgames("klondike3", 40, cards=30, columns=5, talon=12), 15, 21),
        (endgames("yukon", 40, cards=36, columns=5), 15, 21),
    ],
)
def test_no_move_wins_from_a_lost_position(starts, random_moves, fewest_losses):
    def is_lost(position):
        verdict = verdict_of(position)
        assert verdict != "unknown"
        return verdict == "lost"

    losses = 0
    for seed, start in enumerate(starts):
        reached = (position for _, position in playout(start, seed, random_moves))
        # The first losses are nearest to a win, where a mistake would show.
        for lost in islice(filter(is_lost, reached), 3):
            losses += 1
            assert all(is_lost(play(lost, move)) for move in legal_moves(lost)), seed
    assert losses >= fewest_losses


@pytest.mark.parametrize(
    ("starts", "moves_left"),
    [
        *((winnable_deals(game, 24, **rules), 12) for game, rules in CLEARING_GAMES),
        (chain(winnable_deals("australian", 10), deals("russian", 20)), 40),
        ((shuffle_of(changed("penguin", cells=2 + seed % 4), seed) for seed in range(30)), 25),
    ],
)
def test_after_random_moves_near_the_win_an_unpruned_search_agrees(starts, moves_left):
    confirmed = set()
    for seed, position in enumerate(starts):
        position = play_line(position, solve(position).moves[:-moves_left])
        *_, position = position, *(after for _, after in playout(position, seed, seed % 16))
        if (winnable := is_winnable(position, limit=200)) is not None:
            assert verdict_of(position) == ("won" if winnable else "lost"), seed
            confirmed.add(winnable)
    assert confirmed == {True, False}


@pytest.mark.parametrize(
    "positions",
    [
        *(
            endgames("klondike", 20, cards=13, columns=2, talon=6, draw=draw, take_back=take_back)
            for draw in (1, 2, 3, 4)
            for take_back in (True, False)
        ),
        endgames("yukon", 100, cards=18, columns=3),
        *(deals("spider", 60, copies=1, columns=sizes) for sizes in [(3, 2, 2), (2, 2, 1, 1)]),
    ],
)
def test_no_line_of_legal_moves_wins_a_lost_endgame(positions):
    verdicts = set()
    for position in positions:
        verdicts.add(verdict := verdict_of(position))
        assert verdict != "lost" or is_winnable(position) is False
    assert verdicts == {"won", "lost"}


@pytest.mark.parametrize(
    ("game", "seed", "verdict"),
    [
        ("australian", 14018, "won"),
        ("golf", 4975, None),
        ("pyramid", 5069, None),
        ("klondike", 50, "lost"),
        ("yukon", 0, None),
        ("spider4", 0, None),
    ],
)
def test_a_long_search_is_unknown_without_time(game, seed, verdict):
    assert solve(shuffled(game, seed), seconds=0).verdict == "unknown"
    assert verdict is None or verdict_of(shuffled(game, seed)) == verdict


@pytest.mark.parametrize(
    ("kernel", "game", "changes"),
    [
        (clearing, "golf", [{"stock": {"passes": 2}}]),
        (clearing, "pyramid", [{"stock": {"draw": 3}}, {"stock": {"passes": None}}]),
        (freecell, "freecell", [{"wrap": True}, {"take_back": True}, {"face_up": 1}]),
        (freecell, "freecell", [{"lift": "group"}, {"cells": 13}]),
        (in_suit, "russian", [{"wrap": True}, {"cells": 1}, {"empty_column": "any"}]),
        (in_suit, "australian", [{"stock": {"passes": 2}}]),
        (klondike, "klondike", [{"stock": {"passes": 3}}, {"stock": {"to": "columns"}}]),
        (klondike, "klondike", [{"face_up": 2}, {"empty_column": "any"}, {"cells": 1}]),
        (klondike, "klondike", [{"wrap": True}, {"lift": "group"}]),
        (penguin, "penguin", [{"wrap": False}, {"empty_column": "any"}]),
        (penguin, "penguin", [{"lift": "group"}, {"take_back": True}]),
        (spider, "spider", [{"cells": 1}, {"wrap": True}, {"lift": "group"}]),
        (spider, "spider", [{"copies": 9}, {"build": "suit"}]),
        (yukon, "yukon", [{"take_back": True}, {"build": "any"}]),
        (yukon, "yukon", [{"empty_column": "any"}, {"cells": 2}]),
    ],
)
def test_a_kernel_declines_rules_that_would_break_its_pruning(kernel, game, changes):
    assert kernel.fits(get_variant(game))
    assert [rules for rules in changes if kernel.fits(changed(game, **rules))] == []
