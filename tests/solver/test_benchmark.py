import json

import pytest

from benchmarks.solvers import calibrate, general
from benchmarks.solvers.__main__ import main
from benchmarks.solvers.fc_solve import board_text
from benchmarks.solvers.report import winnable_interval
from games.engine.catalogue import BUILT_IN_RULES
from tests.support.positions import shuffled


def test_the_interval_is_wilsons_when_every_deal_is_decided():
    assert winnable_interval(50, 50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_undecided_deals_widen_the_interval_upwards():
    low, high = winnable_interval(50, 30, 100)
    assert low == winnable_interval(50, 50, 100)[0]
    assert high == winnable_interval(70, 30, 100)[1]


def test_fc_solve_is_given_penguin_with_an_ace_for_a_beak():
    position = shuffled("penguin", 0)
    foundations, first_column, *_ = board_text(position).splitlines()
    beak_suit = position.deck[0][1]
    assert first_column.startswith("A" + beak_suit)
    assert foundations.count("-A") == 3
    assert f"{beak_suit}-0" in foundations


def test_a_contradicted_verdict_is_counted_and_fails_the_run(tmp_path, capsys):
    deal = {"game": "freecell", "deck": " ".join(shuffled("freecell", 0).deck)}
    lines = (json.dumps(deal | {"verdict": verdict}) for verdict in ("won", "lost", "unknown"))
    (tmp_path / "some.jsonl").write_text("\n".join(lines))
    assert main(["freecell", "--deals", "5", "--verdicts", str(tmp_path)]) == 1
    headings, _, cells = (line.split("|") for line in capsys.readouterr().out.splitlines())
    row = {heading.strip(): cell.strip() for heading, cell in zip(headings, cells, strict=True)}
    assert row.items() >= {"Deals": "5", "Decided": "100.00%", "On file": "3", "Wrong": "1"}.items()


def test_the_general_search_is_run_on_a_folders_own_rule_files(tmp_path, capsys):
    (tmp_path / "mine.json").write_bytes((BUILT_IN_RULES / "freecell.json").read_bytes())
    deal = {"game": "mine", "deck": " ".join(shuffled("freecell", 0).deck)}
    lines = (json.dumps(deal | {"verdict": verdict}) for verdict in ("won", "lost", "unknown"))
    (tmp_path / "some.jsonl").write_text("\n".join(lines))
    assert general.main([str(tmp_path), "--seconds", "60"]) == 1
    assert "| `mine` | 3 | 2 | 3 | 0 | 1 | 1 |" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", ["chess", "--deals 0", "--seconds nan", "--verdicts nowhere"])
def test_bad_options_are_refused(arguments):
    with pytest.raises(SystemExit) as refusal:
        main(arguments.split())
    assert refusal.value.code == 2


def test_calibration_rewrites_only_the_variants_named(tmp_path):
    file = tmp_path / "thresholds.json"
    file.write_text('{"golf": [1, 2, 3, 4]}')
    calibrate.main(["freecell", "--deals", "20", "--file", str(file)])
    thresholds = json.loads(file.read_text())
    assert thresholds["golf"] == [1, 2, 3, 4]
    assert len(thresholds["freecell"]) == 4
    assert thresholds["freecell"] == sorted(set(thresholds["freecell"]))
