"""A rule file that changes or goes spoils nothing that was stored under it."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client

from accounts.players import create_guest
from games.common import days
from games.dailies import pool
from games.deals import proving, rule_changes
from games.engine import get_variant
from games.freeplay import deals as free_deals
from games.freeplay import results
from games.importing import exporting
from games.models import Daily, Deal, Duel, Race, Run
from games.models.deal import LOST_RULES
from games.models.puzzle import StoredPuzzle
from games.puzzles import mistakes, of_the_day, stock
from tests.support import deals, duels, puzzles
from tests.support.deals import make_daily, make_deal, make_free_deal, start_run, win_run
from tests.support.ended_runs import end_run
from tests.support.staff import make_staff, signed_in

pytestmark = pytest.mark.usefixtures("db", "at_noon", "queued")

DAY = timedelta(days=1)
FEWER_CELLS, GONE = {"cells": 1}, {"is_removed": True}


@pytest.fixture(autouse=True)
def known(own_rules, monkeypatch):
    for source in (deals.KNOWN, deals.FREE):
        monkeypatch.setitem(source, "mine", source["penguin"])


@pytest.fixture
def history(guest):
    """A player's wins of each kind, an open run today, a puzzle, and a deal for tomorrow."""
    win_run(start_run(make_daily("mine", days.today() - DAY), guest))
    start_run(make_daily("mine", suits="DCHS"), guest)
    make_daily("mine", days.today() + DAY, suits="HDCS")
    free, proof = make_free_deal("mine"), deals.FREE["mine"][1]
    results.record(player=guest, key="a" * 32, deal=free, moves=proof, ms=90_000, assisted=False)
    began = days.ends_at(days.today() - 2 * DAY)
    for kind, suits, ended in ((Race, "SDHC", "ended_at"), (Duel, "CHDS", "closed_at")):
        row = kind.objects.create(deal=make_deal("mine", suits), starts_at=began, **{ended: began})
        facts = {kind.__name__.lower(): row, "status": "given_up", "ms": 900, "moves": 1}
        log = f"900:{deals.KNOWN['mine'][1][0]} "
        Run.objects.create(player=guest, started_at=began, finished_at=began, log=log, **facts)
    puzzle = replace(puzzles.PENGUIN, game="mine")
    stock.add(puzzle), of_the_day.puzzle_of(days.today())
    puzzles.make_mistake(guest, puzzle=puzzle)
    return guest


def crawl(client, *paths):
    """The status of every page that these lead to. A server error raises."""
    statuses, waiting = {}, list(paths)
    for path in waiting:
        if (shape := re.sub(r"(?<=[=/])\d[-\d]*|(?<=\?).*", "", path)) not in statuses:
            response = client.get(path)
            statuses[shape] = response.status_code
            links = re.findall(r'<a [^>]*href="(/[^"#]*)', response.content.decode())
            waiting += [it for it in links if re.search("mine|runs|games/(deal|run|daily)/", it)]
    return statuses


def forget_rules():
    """As the last release stored things."""
    Deal.objects.update(rules="", rules_digest="")
    StoredPuzzle.objects.update(rules_digest="")


@pytest.mark.parametrize("is_released", [False, True], ids=["stored", "released"])
@pytest.mark.parametrize("change", [FEWER_CELLS, GONE], ids=["changed", "removed"])
def test_no_page_fails(client, history, own_rules, change, is_released):
    if is_released:
        forget_rules()
    own_rules(**change)
    rule_changes.state_rules(), rule_changes.drop_outdated()

    won = Run.objects.get(status="won")
    replays = [f"/runs/{won.key}/", f"/runs/{'a' * 32}/", f"/api/v1/recordings/{won.key}"]
    pages = "/", "/profile/", "/archive/", "/compete/", "/puzzles/", "/standings/", "/mine/daily/"
    api = (f"/api/v1/me/{part}" for part in ("export", "runs", "statistics", "profile"))
    others = (f"/runs/{run.key}/analysis/" for run in Run.objects.all())
    statuses = crawl(client, *pages, *replays, *api, *others)
    admin = signed_in(make_staff(is_superuser=True))
    desks = "/admin/", "/admin/games/deal/?use=all", f"/admin/games/run/{won.pk}/change/"
    statuses |= crawl(
        admin, *desks, "/admin/games/run/", f"/admin/games/deal/{won.deal.pk}/change/"
    )

    assert max(statuses.values()) < 500
    assert {client.get(path).status_code for path in replays} == {404 if is_released else 200}
    assert statuses["/profile/"] == statuses["/api/v1/me/export"] == statuses["/admin/"] == 200


def test_a_removed_games_pages_have_no_dead_links(client, guest, own_rules):
    daily = make_daily("mine")
    win_run(start_run(daily, guest))
    duels.stock_up(1, "mine")
    duels.win(side := duels.meet(guest, game="mine")[0])
    own_rules(**GONE)
    statuses = crawl(client, f"/mine/daily/{daily.date}/", f"/duels/{side.duel.key}/")
    assert set(statuses.values()) == {200}, statuses
    admin = signed_in(make_staff(is_superuser=True))
    assert admin.get(f"/admin/games/daily/{daily.pk}/change/", follow=True).status_code == 200


@pytest.mark.parametrize("change", [FEWER_CELLS, GONE], ids=["changed", "removed"])
def test_an_open_run_is_finished_under_the_rules_that_it_began_under(
    client, history, own_rules, change
):
    line = deals.deciding_line("mine")
    own_rules(**change)
    rule_changes.drop_outdated()
    run = Run.objects.get(status="playing")

    assert client.get("/mine/daily/").context["rule_file"]["cells"] == 7
    assert client.post(f"/api/v1/dailies/mine/{days.today()}/run").json()["id"] == run.key
    assert end_run(run, line).status == "won"
    assert client.get(f"/runs/{run.key}/").context["rule_file"]["cells"] == 7
    assert Client().get(f"/api/v1/leaderboards/mine/{days.today()}").json()["total"] == 1
    assert Client().get(f"/mine/daily/{days.today()}/board/").status_code == 200
    assert Client().get("/mine/daily/").status_code == (404 if change is GONE else 200)


def test_changed_rules_retire_what_nobody_has_played(client, history, own_rules):
    spare, free = make_deal("mine", "CDSH"), free_deals.on_offer("mine").get()
    own_rules(**FEWER_CELLS)
    rule_changes.drop_outdated()

    assert [daily.date for daily in Daily.objects.order_by("date")][-1] == days.today()
    assert not (pool.of("mine") or free_deals.on_offer("mine") or stock.rated("mine"))
    assert not (of_the_day.puzzle_of(days.today()) or mistakes.next_due(history, "mine"))
    assert not list(exporting.entries(exporting.proved_deals()))
    assert client.get("/mine/").context["rule_file"]["cells"] == 1
    assert client.get(f"/mine/?deal={free.pk}").context["rule_file"]["cells"] == 7
    assert proving.add_deal(game="mine", deck=tuple(spare.deck.split())).pk != spare.pk

    own_rules()
    assert spare in pool.of("mine")


def test_a_new_name_or_order_changes_nothing_else(history, own_rules):
    own_rules(name="Ours", game="Ours", order=1)
    rule_changes.drop_outdated()
    assert Daily.objects.count() == 3
    assert free_deals.on_offer("mine").get().variant.name == "Ours"
    assert stock.rated("mine").exists()


def test_a_released_sites_deals_get_their_rules_once_the_right_file_is_there(history, own_rules):
    forget_rules()
    own_rules(**FEWER_CELLS)
    rule_changes.state_rules()
    assert set(Deal.objects.values_list("rules_digest", flat=True)) == {LOST_RULES}

    own_rules()
    rule_changes.state_rules()
    digest = get_variant("mine").digest
    assert set(Deal.objects.values_list("rules_digest", flat=True)) == {digest}
    assert stock.rated("mine").exists()


def test_a_released_deal_does_not_take_rules_that_forbid_a_move_played_on_it(own_rules):
    own_rules(cells=8)
    run = end_run(start_run(make_daily("mine"), create_guest()), ["t1-c8"])
    unplayed = make_deal("mine", "DCHS")
    forget_rules()
    own_rules()
    rule_changes.state_rules()
    assert Deal.objects.get(pk=run.deal.pk).rules_digest == LOST_RULES
    assert list(pool.of("mine")) == [unplayed]
