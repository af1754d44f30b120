"""The standings by medals, on each kind of database. Today is a Wednesday."""

from collections import Counter
from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from accounts import personal_data
from accounts.guests.merging import merge
from accounts.players import create_guest
from games.medals import awards
from games.models import Run
from games.runs import ranking
from leaderboards.boards.periods import Period, Span
from leaderboards.leagues import leagues
from leaderboards.models import FreezeStart, StaleScore
from leaderboards.seasons import scoring, standings
from tests.support.boards import crowd, daily_of, make_account, set_player, set_void
from tests.support.deals import make_result
from tests.support.medals import BRONZE, GOLD, SILVER, set_times

pytestmark = pytest.mark.usefixtures("each_database", "db", "at_noon")

WEEK = Period.around(date(2027, 1, 13), Span.WEEK)


@pytest.fixture
def trio():
    return [make_account(name=name) for name in ("Ann", "Bo", "Cy")]


def read(client, span="week", **query):
    return client.get(f"/api/v1/standings/{span}/2027-01-13/medals", query).json()


def scores(client, span="week", **query):
    table = read(client, span, **query)
    assert table["total"] == len(table["entries"])
    return [(score["rank"], score["name"], score["points"]) for score in table["entries"]]


def win(daily, times):
    return [make_result(daily, ms, player=player) for player, ms in times.items()]


def test_every_win_scores_by_its_medal_by_week_month_and_variant(client, trio):
    ann, bo, cy = trio
    win(set_times(daily_of()), {ann: GOLD, bo: SILVER, cy: BRONZE + 1})
    win(set_times(daily_of(2, "golf")), {bo: BRONZE + 1})
    win(set_times(daily_of(3)), {cy: GOLD, bo: BRONZE})
    assert scores(client) == [(1, "Ann", 4), (1, "Bo", 4), (3, "Cy", 1)]
    assert scores(client, game="golf") == [(1, "Bo", 1)]
    assert scores(client, "month") == [(1, "Bo", 6), (2, "Cy", 5), (3, "Ann", 4)]


def test_every_page_agrees_with_the_players_own_medals():
    crowd(daily := set_times(daily_of()), 130)
    scoring.catch_up()
    listed = ranking.ranked(daily.runs.filter(player__is_hidden=False))
    medals = {pk: award.medal for pk, award in awards.of([run.pk for run in listed]).items()}
    points = {run.player: scoring.POINTS[medals.get(run.pk) or "other"] for run in listed}
    order = sorted(points, key=lambda player: (-points[player], player.pk))
    assert len(order) > 100 and len(Counter(points.values())) >= 3
    for at in range(0, len(order), 9):
        page = standings.table(period=WEEK, limit=9, offset=at, viewer=order[at])
        assert [(each.name, each.points) for each in page.entries] == [
            (player.name, points[player]) for player in order[at : at + 9]
        ]
        assert page.me.rank == 1 + sum(other > points[order[at]] for other in points.values())
        assert standings.position(period=WEEK, game=None, league=None, player=order[at]) == at + 1


def test_scores_follow_late_medal_times_rulings_bans_voiding_and_deletion(client, trio):
    ann, bo, cy = trio
    first, *_ = win(daily := daily_of(), {ann: GOLD, bo: SILVER, cy: BRONZE})
    assert scores(client) == [(1, "Ann", 1), (1, "Bo", 1), (1, "Cy", 1)]
    set_times(daily)
    assert scores(client) == [(1, "Ann", 4), (2, "Bo", 3), (3, "Cy", 2)]
    ruled = Run.objects.filter(pk=first.pk)
    ruled.update(assisted=True)
    ranking.current().sync(ruled)
    set_player(bo, is_banned=True)
    assert scores(client) == [(1, "Cy", 2), (2, "Ann", 1)]
    set_void(daily, "Leaked")
    assert scores(client) == []
    set_void(daily, "")
    personal_data.erase(cy)
    assert scores(client) == [(1, "Ann", 1)]


def test_a_merge_adds_up_but_counts_one_win_of_a_board(client, trio):
    ann, guest = trio[0], create_guest()
    win(set_times(daily_of(1)), {guest: GOLD, ann: BRONZE})
    win(set_times(daily_of()), {guest: SILVER})
    assert read(client)["total"] == 2
    merge(guest=guest, into=ann)
    assert scores(client) == [(1, "Ann", 7)]


def test_one_who_hides_is_only_in_their_leagues(client, trio):
    ann, bo, cy = trio
    quiet, league = (leagues.create(player=ann, name=name) for name in ("Quiet", "Busy"))
    assert standings.league_place(ann) is None
    leagues.join(player=make_account(), league=quiet)
    leagues.join(player=bo, league=league)
    win(set_times(daily_of()), {ann: SILVER, bo: GOLD, cy: BRONZE})
    set_player(ann, is_hidden=True)
    client.force_login(ann)
    assert scores(client) == [(1, "Bo", 4), (2, "Cy", 2)]
    assert (read(client)["me"], read(client)["unlisted"]["rank"]) == (None, 2)
    assert scores(client, league=league.key) == [(1, "Bo", 4), (2, "Ann", 3)]
    assert standings.league_place(ann) == (league, 2, 2)


def test_an_upgrade_scores_earlier_wins_and_starts_freezes_today(client, trio):
    for ago in (0, 1, 3, 13):
        win(set_times(daily_of(ago)), {trio[0]: GOLD})
    StaleScore.objects.all().delete()
    upgrade = import_module("leaderboards.migrations.0004_medal_tables_and_freezes")
    upgrade.note_earlier_wins(apps, connection.schema_editor())
    upgrade.start_freezes(apps, None)
    assert (scores(client), scores(client, "month")) == ([(1, "Ann", 8)], [(1, "Ann", 12)])
    assert FreezeStart.objects.get().date == date(2027, 1, 13)
