"""The stored ratings, and the commands that fit and check them."""

import json
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from benchmarks.bots import __main__ as check
from benchmarks.bots import calibrate, medals
from benchmarks.bots.duels import NO_WIN, likeliest_ratings, predicted, wins_between
from games.bots.strengths import CALIBRATION_FILE, ORDINARY, STRENGTHS, calibration, rating
from games.engine import variants
from tests.support.shared_data import NEW_GAMES


def test_every_variant_is_calibrated():
    assert set(json.loads(CALIBRATION_FILE.read_bytes())) == {*variants(), *NEW_GAMES}


@pytest.mark.parametrize("game", [*variants(), "added-later"])
def test_each_strength_is_quicker_than_the_last_and_a_step_above_it(game):
    assert rating(game, ORDINARY) == 1500
    for weaker, stronger in pairwise(calibration(game, strength) for strength in STRENGTHS):
        assert 120 <= stronger.rating - weaker.rating <= 200
        assert stronger.pace < weaker.pace


def test_reading_a_rating_loads_neither_numba_nor_the_solver():
    program = "import sys, games.bots.strengths as s; s.rating('golf', 1); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numba", "numpy", "games.solver"} & set(loaded)


def test_the_faster_win_takes_a_duel_and_with_no_win_it_is_drawn():
    times = np.array([[5, 7], [9, NO_WIN], [NO_WIN, 8], [NO_WIN, NO_WIN]])
    assert wins_between(times).tolist() == [[0, 2], [1, 0]]


def test_a_bot_that_wins_ten_to_one_is_rated_400_higher():
    ratings = likeliest_ratings(np.array([[0, 100], [1000, 0]]))
    assert ratings[1] - ratings[0] == pytest.approx(400, abs=1)


def test_the_check_finds_one_wrong_rating_among_right_ones():
    ratings = 1500 + 160 * np.arange(8.0)
    wins = 300 * predicted(ratings) * (1 - np.eye(8))
    assert check.misses(wins, ratings).worst < 0.01
    ratings[3] += 100
    misses = check.misses(wins, ratings)
    assert misses.by_strength[3] < -check.MOST_POINTS_OFF < misses.by_strength[4]


def test_calibration_updates_only_the_variants_named(tmp_path):
    file = tmp_path / "calibration.json"
    file.write_text('{"golf": {"ratings": [1]}}')
    calibrate.main(["russian", "--deals", "8", "--file", str(file)])
    saved = json.loads(file.read_bytes())
    assert saved["golf"] == {"ratings": [1]}
    assert saved["russian"]["ratings"] == sorted(saved["russian"]["ratings"])
    assert saved["russian"]["paces"] == sorted(saved["russian"]["paces"], reverse=True)


def test_the_check_fails_on_ratings_in_the_wrong_order(monkeypatch, capsys):
    monkeypatch.setattr(check, "rating", lambda game, strength: -160 * strength)
    assert check.main(["russian", "--deals", "3"]) == 1
    assert "russian: 3 deals, 84 duels decided" in capsys.readouterr().out


def test_the_check_of_medals_fails_when_gold_is_easy(monkeypatch, capsys):
    monkeypatch.setattr(medals, "medal_times", lambda opening, proof: (3e6, 3.1e6, 3.2e6))
    assert medals.main(["russian", "--deals", "2"]) == 1
    assert "russian: gold 100%" in capsys.readouterr().out
