"""Public test data, which lives beside the checkout and may be absent."""

import json
from pathlib import Path

import pytest

from games.engine import variants

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
NEW_GAMES = ("eightoff", "scorpion", "fortythieves")
TRACED = list(variants())


def traces_of(game):
    """Random games with every legal move, made by a program that shares no code with ours."""
    is_new = game in NEW_GAMES
    return shared_lines(f"new-games/{game}-traces.jsonl" if is_new else f"traces/{game}.jsonl")


def shared_lines(name):
    """The records of a JSON Lines file. Skips the test if the file is not there."""
    path = DATA / name
    if not path.exists():
        pytest.skip(f"no outside test data: {name}")
    return [json.loads(line) for line in path.read_text().splitlines()]
