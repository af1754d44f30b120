"""Checks of a kernel's verdicts against other solvers, an unpruned search and themselves."""

import random
from dataclasses import replace
from itertools import islice

from games.engine import deal, get_variant, legal_moves, play, play_line
from games.solver import solve
from tests.solver.exhaustive import is_winnable
from tests.support.positions import dealt, playout
from tests.support.shared_data import shared_lines


def shuffled_with(game, seed, stock=None, **rules):
    """A deal of a variant with some of its rules, or its stock's, changed."""
    variant = replace(get_variant(game), **rules)
    if stock:
        variant = replace(variant, stock=replace(variant.stock, **stock))
    return deal(variant, tuple(random.Random(seed).sample(variant.pack, len(variant.pack))))


def winnable_deals(game, how_many, **rules):
    deals = (shuffled_with(game, seed, **rules) for seed in range(10_000))
    return list(islice((start for start in deals if solve(start).verdict == "won"), how_many))


def check_known_verdicts(name, count=None):
    for known in shared_lines(f"verdicts/{name}.jsonl")[:count]:
        assert solve(dealt(known["game"], known["deck"])).verdict == known["verdict"], known


def check_against_every_move(deals, moves_left):
    """Stray late in each deal, and return the verdicts that an unpruned search bears out."""
    confirmed = set()
    for seed, position in enumerate(deals):
        position = play_line(position, solve(position).moves[:-moves_left])
        *_, position = position, *(after for _, after in playout(position, seed, seed % 16))
        winnable = is_winnable(position, limit=200)
        if winnable is not None:
            verdict = solve(position).verdict
            assert verdict == ("won" if winnable else "lost"), seed
            confirmed.add(verdict)
    return confirmed


def check_losses(position, seed, length=25):
    """Play at random, and see that no move wins from a position called lost. Counts those."""
    losses = 0
    for _, reached in playout(position, seed, length):
        verdict = solve(reached).verdict
        assert verdict != "unknown"
        if verdict == "lost":
            losses += 1
            for move in legal_moves(reached):
                assert solve(play(reached, move)).verdict == "lost", (seed, move)
            # The first losses lie nearest to a win, where a mistake would show.
            if losses == 3:
                break
    return losses
