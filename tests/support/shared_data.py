"""Public test data, which lives beside the checkout and may be absent."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


def shared_lines(name):
    """The records of a JSON Lines file. Skips the test if the file is not there."""
    path = DATA / name
    if not path.exists():
        pytest.skip(f"no outside test data: {name}")
    return [json.loads(line) for line in path.read_text().splitlines()]
