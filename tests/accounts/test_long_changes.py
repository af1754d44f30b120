"""Merging, hiding, banning, erasing and clean-up, where they take many transactions."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db import OperationalError, connection

from accounts import batches, personal_data, players, site_mail
from accounts.guests import merging
from accounts.models import Player
from games.common import days
from games.health import cleanup
from games.models import FreeGame, Run, Sighting
from games.moderation import rulings
from leaderboards.boards import recount, results
from leaderboards.models import Result, StaleRun
from tests.support.histories import add_free_games, make_past_dailies, win_all
from tests.support.staff import signed_in

pytestmark = pytest.mark.usefixtures("transactional_db", "at_noon")

DAYS, AT_ONCE = 23, 4


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """Makes batches small. Calls the functions in the list where a batch would pause."""
    for module in (merging, personal_data):
        monkeypatch.setattr(module, "GAMES_AT_ONCE", AT_ONCE)
    monkeypatch.setattr(results, "RUNS_AT_ONCE", AT_ONCE)
    callbacks = []
    clock = SimpleNamespace(monotonic=float, sleep=lambda _: [call() for call in callbacks])
    monkeypatch.setattr(batches, "time", clock)
    return callbacks


@pytest.fixture
def dailies():
    return make_past_dailies(DAYS)


@pytest.fixture
def guest(dailies):
    guest = win_all(players.create_guest(), dailies, ms=50_000, hour=2)
    add_free_games(guest, 50)
    return guest


@pytest.fixture
def account(dailies):
    return win_all(Player.objects.create_user("account"), dailies[::2], hour=1)


def ban(player):
    moderator = Player.objects.create_superuser("moderator")
    rulings.set_ban(moderator=moderator, player=player, action="ban", reason="A test")


def hide(player):
    players.set_hidden(player=player, is_hidden=True)


def delete_in_the_admin(player):
    admin = signed_in(Player.objects.create_superuser("keeper"))
    page = f"/admin/accounts/player/{player.pk}/delete/"
    assert f"Runs: {DAYS}" in admin.get(page).text
    admin.post(page, {"post": "yes"})
    assert not Player.objects.filter(pk=player.pk).exists()


def boards():
    return set(Result.objects.values_list("run", "everyone", "signed_in"))


def another_writer_counts(rows):
    """Counts rows as another writer, which fails at once if the write lock is held."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other:
        other.execute("BEGIN IMMEDIATE")
        return other.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


@pytest.mark.parametrize("change", [hide, ban, personal_data.erase, delete_in_the_admin, "merge"])
def test_another_writer_has_a_turn_after_every_few_games(guest, account, pauses, change):
    left, shown = [DAYS], f"leaderboards_result WHERE player_id = {guest.pk} AND everyone"
    pauses.append(lambda: left.append(another_writer_counts(shown)))
    merging.merge(guest=guest, into=account) if change == "merge" else change(guest)
    left.append(another_writer_counts(shown))
    assert left[-1] == 0
    assert max(map(int.__sub__, left, left[1:])) == AT_ONCE
    assert recount.differences() == [] and not StaleRun.objects.exists()


def test_another_writer_has_a_turn_during_clean_up(pauses, time_machine):
    for _ in range(90):
        players.create_guest()
    time_machine.shift(timedelta(days=500))
    left = []
    pauses.append(lambda: left.append(another_writer_counts("accounts_player")))
    assert cleanup.forget_abandoned_guests() == 90
    assert left == [90, 50, 10]


def test_another_writer_has_a_turn_while_the_old_address_is_told_of_a_new_one(client, monkeypatch):
    player, seen = Player.objects.create_user("mover", "old@example.org"), []
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=True)
    key = EmailConfirmationHMAC(EmailAddress.objects.create(user=player, email="n@example.org")).key
    moved = "accounts_player WHERE email = 'n@example.org'"
    monkeypatch.setattr(site_mail, "send", lambda *_: seen.append(another_writer_counts(moved)))
    client.post("/api/v1/account/email/confirmation", {"key": key}, "application/json")
    assert seen == [1]


def test_a_long_merge_moves_everything_and_changes_no_closed_board(guest, account, dailies):
    for player, daily in ((guest, dailies[3]), (account, dailies[5]), (guest, dailies[-1])):
        Sighting.objects.create(player=player, deal_id=daily.deal_id)
    Sighting.objects.update(seen_at=days.ends_at(dailies[0].date))
    results.sync(Run.objects.all())
    before = boards()
    merging.merge(guest=guest, into=account)
    assert list(Player.objects.all()) == [account]
    assert boards() == before and recount.differences() == []
    spares = account.runs.filter(is_spare=True, ms=50_000)
    assert (account.runs.count(), spares.count()) == (DAYS + 12, 12)
    assert (account.free_games.count(), Sighting.objects.count()) == (50, 3)


def test_erasing_leaves_nothing_of_a_long_history(guest, account):
    personal_data.erase(guest)
    assert set(Run.objects.values_list("player", flat=True)) == {account.pk}
    assert not FreeGame.objects.exists() and Result.objects.count() == 12


def cut_short(pauses):
    def fail_the_second_time():
        pauses[0] = fail

    def fail():
        pauses.clear()
        raise OperationalError

    pauses.append(fail_the_second_time)


def test_a_merge_that_was_cut_short_is_ended_by_another_process(guest, account, pauses):
    before = boards()
    cut_short(pauses)
    merging.merge(guest=guest, into=account)
    assert 0 < guest.runs.count() < DAYS
    assert boards() == before and recount.differences() == []
    merging.finish_merges()
    assert (Player.objects.count(), account.runs.count(), boards()) == (1, DAYS + 12, before)


def test_hiding_that_was_cut_short_is_ended_by_another_process(guest, pauses):
    cut_short(pauses)
    hide(guest)
    assert recount.differences()
    results.catch_up()
    assert recount.differences() == []


def test_a_player_who_changes_their_mind_halfway_ends_on_every_board(guest, pauses):
    def show():
        pauses.clear()
        players.set_hidden(player=guest, is_hidden=False)

    before = boards()
    pauses.append(show)
    hide(guest)
    assert boards() == before and recount.differences() == []
