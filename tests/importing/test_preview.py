"""An import does what its preview showed, and nothing else."""

from datetime import date
from random import Random

import pytest

from games.common import days
from games.curation import calendar
from games.dealfiles import read_deals
from games.engine import get_variant
from games.importing import lines, storing
from games.models import Daily, Deal
from tests.support.deals import make_daily, start_run
from tests.support.positions import shuffled
from tests.support.staff import make_pool

pytestmark = pytest.mark.usefixtures("db", "at_noon")

DAY = date(2027, 1, 20)
HEADER = "deck,date,title,note,review,public\n"


def preview(*rows, game="penguin"):
    text = HEADER + "\n".join(",".join(map(str, row)) for row in rows)
    return lines.foresee(read_deals(text.encode(), get_variant(game)))


def carry_out(foreseen):
    for line in foreseen:
        storing.store(line, storing.solve(line, 10), by=None)


def said(line):
    return line.facts.get("changes", []), line.facts.get("kept", []), bool(line.refusal)


def titled_day(title="Feast"):
    [deal] = make_pool(1)
    calendar.pin(deal=deal, day=DAY, by=None)
    calendar.set_title(game="penguin", day=DAY, title=title, by=None)
    Deal.objects.update(note="Old")
    return deal


def test_a_changed_title_note_and_review_are_shown_and_then_made(curator):
    row = [titled_day().deck, DAY, "Fast", "New", "approved"]
    form = {"text": HEADER + ",".join(map(str, row)), "game": "penguin"}
    page = curator.post("/admin/games/dealimport/add/", form, follow=True).text
    assert f"The title of {DAY} becomes “Fast”, in place of “Feast”." in page
    assert "The note becomes “New”, in place of “Old”." in page and "It becomes approved." in page
    assert Daily.objects.get().title == "Feast"
    carry_out(preview(row))
    assert Daily.objects.values_list("title", "deal__note", "deal__review").get() == (*row[2:],)


def test_a_new_deals_review_place_and_claim_on_a_taken_date_are_shown():
    decks = [" ".join(shuffled("penguin", seed).deck) for seed in range(3)]
    first, second, free = preview(
        [decks[0], DAY, "", "", "approved"], [decks[1], DAY], [decks[2], "", "", "", "", "true"]
    )
    assert "It is stored as approved." in said(first)[0]
    assert "If its deal is not proved, this one gets the day" in second.refusal
    assert said(free)[0] == ["It goes to free play."]


def test_a_change_late_in_a_long_note_is_quoted():
    deal = titled_day()
    Deal.objects.update(note="x" * 200 + " early")
    [line] = preview([deal.deck, "", "", "x" * 200 + " late"])
    assert "x late”, in place of" in said(line)[0][0]


def test_what_a_colleague_wrote_after_the_preview_is_kept():
    [line] = preview([titled_day().deck, DAY, "Fast"])
    calendar.set_title(game="penguin", day=DAY, title="Fair", by=None)
    carry_out([line])
    assert Daily.objects.get().title == "Fair"
    assert "changed that since the preview" in line.facts["kept"][0]


def test_a_game_that_is_not_on_offer_gets_no_day(settings):
    settings.GAMES = ["golf"]
    [line] = preview([make_pool(1)[0].deck, DAY, "Feast"])
    assert "not on offer" in line.refusal
    carry_out([line])
    assert not Daily.objects.exists() and calendar.title_of("penguin", DAY) == ""


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_lines_ends_as_its_preview_said(seed):
    random, started = Random(seed), make_daily("penguin")
    start_run(started)
    pinned, automatic, *pool = make_pool(1, 2, 3, 4, 5)
    calendar.pin(deal=pinned, day=DAY, by=None)
    Daily.objects.create(game="penguin", date=date(2027, 1, 21), deal=automatic)
    dates = ["", "", "2027-01-01", days.today(), DAY, "2027-01-21", "2027-01-22", "2099-01-01"]
    decks = [deal.deck for deal in (started.deal, pinned, automatic, *pool)]
    texts, reviews, switches = ["", "A", "B"], ["", "", "approved", "rejected"], [*[""] * 5, "yes"]
    cells = decks, dates, texts, texts, reviews, switches
    foreseen = preview(*([random.choice(each) for each in cells] for _ in range(12)))
    shown = list(map(said, foreseen))
    carry_out(foreseen)
    assert list(map(said, foreseen)) == shown
