"""`import_deals` and `export_deals`, with the real solver."""

import io
import json
from datetime import date, timedelta
from functools import partial

import pytest
from django.core.management import CommandError, call_command

from games.common import days
from games.dailies import pool
from games.deals import proving, supply
from games.engine.numbers import microsoft_deck
from games.models import Daily, Deal, ProvedDeal
from games.solver import Solution
from tests.support.deal_files import board_text
from tests.support.deals import KNOWN, make_daily, make_deal, start_run

pytestmark = pytest.mark.usefixtures("db", "at_noon")

TOMORROW = date(2027, 1, 14)


def deck(suits="CDHS"):
    return KNOWN["penguin"][0].translate(str.maketrans("CDHS", suits))


@pytest.fixture
def run_import(tmp_path):
    def run(text, *options):
        (tmp_path / "deals").write_text(text)
        printed = output_of("import_deals", tmp_path / "deals", "--json", *options)
        return [json.loads(line) for line in printed.splitlines()]

    return run


def outcomes(answers):
    return [answer["outcome"] for answer in answers]


def output_of(*command):
    call_command(*command, stdout=(printed := io.StringIO()), stderr=io.StringIO())
    return printed.getvalue()


export = partial(output_of, "export_deals")


def test_a_deal_is_solved_here_and_an_unwinnable_one_stays_out(run_import):
    claim = {"game": "freecell", "deck": " ".join(microsoft_deck(11982)), "verdict": "won"}
    assert outcomes(run_import(f"penguin {deck()}\n{json.dumps(claim)}")) == ["added", "unwinnable"]
    assert [deal.deck for deal in Deal.objects.all()] == [deck()]
    assert pool.of("penguin").get().source == "import"


def test_a_layout_is_a_duplicate_however_it_was_written(run_import):
    beak, *rest = deck().split()
    reordered = " ".join([beak, *sorted(rest, key=lambda card: card[0] == beak[0])])
    assert reordered != deck()
    text = f"{deck()}\n{reordered}\n{board_text('penguin', deck().split())}"
    wanted = ["added", "duplicate", "duplicate"]
    assert outcomes(run_import(text, "--game=penguin", "--dry-run")) == wanted
    assert not Deal.objects.exists()
    assert outcomes(run_import(text, "--game=penguin")) == wanted
    assert outcomes(run_import(reordered, "--game=penguin")) == ["duplicate"]
    assert Deal.objects.count() == 1


def test_good_lines_go_in_and_the_summary_names_the_others(tmp_path):
    (tmp_path / "deals").write_text(f"{deck()[3:]}\n{deck()}\n{deck()}\n")
    printed = io.StringIO()
    with pytest.raises(CommandError, match="could not read line 1"):
        call_command("import_deals", tmp_path / "deals", "--game=Penguin", stdout=printed)
    assert printed.getvalue().splitlines() == [
        f"line 1: not a whole pack (51 cards, not 52; missing: {deck()[:2]})",
        "line 3: a duplicate. The same layout as line 2.",
        "1 added, 1 duplicate, 1 not read.",
    ]
    assert ProvedDeal.objects.count() == 1


def test_what_a_number_reaches_goes_to_free_play_only(run_import):
    run_import(board_text("freecell", microsoft_deck(1)))
    answers = run_import("game,deck,date\n,ms1\n,ms617,2027-01-14\npenguin,ms24")
    assert outcomes(answers) == ["duplicate", "added", "added"]
    assert "free play only" in answers[1]["not_pinned"]
    stored = ProvedDeal.objects.order_by("pk").values_list("number", "is_public")
    assert list(stored) == [(1, True), (617, True), (None, True)]


def test_a_private_deal_becomes_public_and_leaves_its_day_when_it_comes_by_number(run_import):
    deal = proving.add_deal(game="penguin", deck=microsoft_deck(24), source="import")
    Daily.objects.create(game="penguin", date=TOMORROW, deal_id=deal.pk, is_pinned=True)
    [answer] = run_import("ms24", "--game=penguin")
    assert answer["outcome"] == "duplicate"
    assert f"It leaves {TOMORROW}, to which it was pinned." in answer["changes"][0]
    assert ProvedDeal.objects.get().is_public
    assert not Daily.objects.exists()


def test_a_date_pins_and_a_refused_date_loses_no_deal(run_import):
    start_run(make_daily("penguin", suits="SHDC"))
    automatic = make_daily("penguin", TOMORROW, "HSDC").deal
    rows = {"CDHS": TOMORROW, "DCHS": TOMORROW, "CDSH": days.today(), "DCSH": "2026-01-01"}
    text = "deck,date\n" + "".join(f"{deck(suits)},{day}\n" for suits, day in rows.items())
    for options in (["--dry-run"], []):
        answers = run_import(text, "--game=penguin", *options)
        assert outcomes(answers) == ["added"] * 4
        assert ["not_pinned" in answer for answer in answers] == [False, True, True, True]
    assert Daily.objects.get(date=TOMORROW, is_pinned=True).deal.deck == deck()
    assert pool.of("penguin").count() == 4
    assert automatic in pool.of("penguin")


def test_a_duplicate_brings_its_date_and_note_to_the_stored_deal(run_import):
    stored = make_deal("penguin")
    run_import(f"deck,date,note\n{deck()},{TOMORROW},Lovely", "--game=penguin")
    stored.refresh_from_db()
    assert (stored.daily.date, stored.note) == (TOMORROW, "Lovely")


def test_an_undecided_deal_is_not_played_and_is_solved_again_next_time(run_import, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(supply.solver, "solve", lambda *arguments: Solution("unknown"))
        assert outcomes(run_import(deck(), "--game=penguin")) == ["unknown"]
    assert not ProvedDeal.objects.exists()
    assert outcomes(run_import(deck(), "--game=penguin")) == ["added"]
    assert Deal.objects.get().proved


@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_an_export_reads_back_unchanged_here_and_on_an_empty_site(run_import, form):
    make_deal("penguin", note='=1+1, "två"\nrader', review="approved")
    make_deal("penguin", "DCHS", is_public=True)
    make_daily("penguin", days.today() - timedelta(days=3), "CDSH")
    Daily.objects.filter(pk=make_daily("penguin", TOMORROW, "DCSH").pk).update(title="@Åsa")
    run_import("ms1")
    before, file = export(), export(f"--format={form}")
    assert outcomes(run_import(file)) == ["duplicate"] * 5
    assert export() == before
    Daily.objects.all().delete()
    Deal.objects.all().delete()
    assert outcomes(run_import(file)) == ["added"] * 5
    assert export() == before
    assert len(export("--game=freecell").splitlines()) == 1


def test_a_deal_that_has_been_a_daily_elsewhere_is_never_one_again(run_import):
    make_daily("penguin", date(2027, 1, 1), "DCHS")
    run_import(
        json.dumps({"game": "penguin", "deck": deck(), "date": "2027-01-01", "played": True})
    )
    assert ProvedDeal.objects.get(deck=deck()).is_public
