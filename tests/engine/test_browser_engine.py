"""The browser's engine must agree with the Python engine at every step."""

import json
import random
import subprocess
from itertools import accumulate
from pathlib import Path

import pytest

from games.engine import Move, deal, finishing_moves, legal_moves, play, progress, refusal
from games.engine.catalogue import BUILT_IN_RULES, read_rule_file
from games.engine.guess import guess
from games.engine.moves import pair
from games.engine.safety import is_safe
from tests.support.deals import KNOWN
from tests.support.positions import dealt, playout
from tests.support.processes.programs import ROOT, require_program
from tests.support.shared_data import TRACED, traces_of

HERE = Path(__file__).parent
RULE_FILES = sorted([*BUILT_IN_RULES.rglob("*.json"), *ROOT.glob("tests/vectors/rules/*.json")])


def in_node(rule_file, games):
    lines = "\n".join(json.dumps({"rules": str(rule_file), **game}) for game in games)
    command = [require_program("node"), HERE / "replay.js"]
    done = subprocess.run(command, input=lines, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def probes(position, chance):
    """Moves at random, mostly illegal, to compare the reasons."""
    names = [*position.piles, "f", "t", "s", "w", "c9"]
    ends = [(chance.choice(names), chance.choice(names)) for _ in range(16)]
    return [Move(*two, chance.choice([1, 1, 2, 3])) for two in ends[:12]] + [
        pair(*two) for two in ends[12:]
    ]


def assert_engines_agree(rule_file, games):
    chance = random.Random(0)
    requests, expected = [], []
    for opening, moves in games:
        positions = list(accumulate(moves, play, initial=opening))
        tried = [probes(position, chance) for position in positions]
        requests.append(
            {
                "deck": " ".join(opening.deck),
                "moves": words(moves),
                "probes": [words(each) for each in tried],
            }
        )
        expected.append([view(positions[: n + 1], each) for n, each in enumerate(tried)])
    for ours, theirs in zip(expected, in_node(rule_file, requests), strict=True):
        for step, (python, browser) in enumerate(zip(ours, theirs, strict=True)):
            assert browser == python, f"after {step} moves"


def words(moves):
    return moves and [str(move) for move in moves]


def view(positions, tried):
    *earlier, position = positions
    guessed = None if len(earlier) % 10 else guess(position, earlier)
    legal = legal_moves(position)
    return {
        "legal": sorted(words(legal)),
        "safe": sorted(str(move) for move in legal if is_safe(position, move)),
        "piles": {name: list(pile) for name, pile in position.piles.items()},
        "face_down": sorted(position.face_down),
        "finish": words(finishing_moves(position)),
        "guess": guessed and str(guessed),
        "progress": progress(position),
        "refusals": [refusal(position, move) for move in tried],
    }


@pytest.mark.parametrize("rule_file", RULE_FILES, ids=lambda path: path.stem)
def test_both_engines_agree_through_random_games_and_a_won_one(rule_file):
    variant = read_rule_file(rule_file)
    games = []
    for seed in range(3):
        opening = deal(variant, tuple(random.Random(seed).sample(variant.pack, len(variant.pack))))
        games.append((opening, [move for move, _ in playout(opening, seed, 100)]))
    if variant.slug in KNOWN:
        deck, proof = KNOWN[variant.slug]
        games.append((dealt(variant.slug, deck), proof))
    assert_engines_agree(rule_file, games)


@pytest.mark.parametrize("game", TRACED)
def test_the_browsers_engine_matches_the_outside_traces(game):
    traces = traces_of(game)
    [rule_file] = BUILT_IN_RULES.rglob(f"{game}.json")
    for trace, views in zip(traces, in_node(rule_file, traces), strict=True):
        assert [view["legal"] for view in views] == [sorted(s.split()) for s in trace["legal"]]


def test_the_browser_codes_own_tests_pass():
    command = [require_program("node"), "--test", *sorted(ROOT.glob("tests/**/*.test.js"))]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
