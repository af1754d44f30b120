import json

import pytest
from django.core.management import call_command

from games.engine.catalogue import BUILT_IN_RULES


@pytest.fixture
def check(tmp_path, capsys):
    def run(*options, name="mine.json", **change):
        rules = json.loads((BUILT_IN_RULES / "freecell.json").read_text()) | change
        (path := tmp_path / name).write_text(json.dumps(rules))
        status = 0
        try:
            call_command("check_rules", str(path), "--deals=20", *options)
        except SystemExit as stop:
            status = stop.code
        return status, capsys.readouterr().out

    return run


def test_a_valid_file_gets_its_share_of_wins_with_an_interval(check):
    status, printed = check("--json", "--seconds=5")
    counts = {"won": 20, "lost": 0, "unknown": 0, "too_easy": 0, "winnable": [0.838, 1.0]}
    assert (status, json.loads(printed)) == (
        0,
        {"valid": True, "error": None, "solver": True} | counts,
    )


def test_a_game_that_is_never_won_gets_a_warning(check):
    _, printed = check("--seconds=5", cells=0, build="suit", empty_column="last_rank")
    assert "0 can be won and 20 cannot" in printed
    assert "between 0.0% and 16.2%" in printed
    assert "few deals or none" in printed


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cells": 150}, '"cells" cannot be 150'),
        ({"name": "klondike.json"}, "a built-in variant has this name"),
        ({"name": "mine.txt"}, "end in .json"),
        ({"name": "My Game.json"}, "the game's address"),
    ],
)
def test_a_faulty_file_gets_the_cause_and_status_1(check, change, cause):
    status, printed = check("--json", **change)
    answer = json.loads(printed)
    assert (status, answer["valid"], answer["won"]) == (1, False, 0)
    assert cause in answer["error"]
