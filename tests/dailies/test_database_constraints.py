"""What each database refuses by itself. Golf is not on offer here, so its rows disturb nobody."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import psycopg
import pytest

from tests.support.processes.programs import wait_for

REFUSED = (sqlite3.IntegrityError, psycopg.IntegrityError)
_ids = count(1_000_001)


def add_deal(live_site, game="golf", verdict="won", review="", public=False, raced=False):
    pk = next(_ids)
    live_site.sql(
        "INSERT INTO games_deal (id, game, deck, rules_version, layout_digest, verdict, states,"
        " cpu_ms, source, review, review_note, note, created_at) VALUES"
        f" ({pk}, '{game}', '', 1, '{pk}', '{verdict}', 0, 0, '', '{review}', '', '', '2020-01-01')"
    )
    if verdict == "won":
        live_site.sql(
            "INSERT INTO games_proveddeal (deal_ptr_id, proof, par, grade, is_public, is_raced,"
            f" times_served) VALUES ({pk}, 's', 1, 1, {public}, {raced}, 0)"
        )
    return pk


def scheduling(deal):
    """SQL that schedules a deal. The daily gets the deal's id, and a year of its own."""
    return (
        "INSERT INTO games_daily (id, game, date, deal_id, is_pinned, title, void_reason)"
        f" VALUES ({deal}, 'golf', '{3000 + deal % 1000}-01-01', {deal}, false, '', '')"
    )


def starting(daily):
    return (
        "INSERT INTO games_run (key, player_id, daily_id, is_spare, keeps_rank, status, assisted,"
        " seq, log, finish, timing, review, signs, line_digest)"
        f" SELECT '{daily}', min(id), {daily}, false, false, 'playing', false, 0, '', '', '', '',"
        " '', '' FROM accounts_player"
    )


def racing(deal):
    return f"UPDATE games_proveddeal SET is_raced = true WHERE deal_ptr_id = {deal}"


def replacing(daily, deal):
    return f"UPDATE games_daily SET deal_id = {deal} WHERE id = {daily}"


def test_only_a_proved_unused_deal_of_the_variant_is_scheduled(live_site):
    daily = add_deal(live_site)
    live_site.sql(scheduling(daily))
    for unfit in (
        add_deal(live_site, verdict="unknown"),
        add_deal(live_site, game="pyramid"),
        add_deal(live_site, review="rejected"),
        add_deal(live_site, public=True),
        add_deal(live_site, raced=True),
    ):
        for statement in (scheduling(unfit), replacing(daily, unfit)):
            with pytest.raises(REFUSED, match="proved, unused deal"):
                live_site.sql(statement)


def test_a_scheduled_deal_stays_secret_and_a_used_one_stays_used(live_site):
    deal, public = add_deal(live_site), add_deal(live_site, public=True)
    live_site.sql(scheduling(deal))
    for statement in (
        racing(deal),
        f"UPDATE games_proveddeal SET is_public = true WHERE deal_ptr_id = {deal}",
        f"INSERT INTO games_race (deal_id, starts_at) VALUES ({deal}, '2020-01-01')",
        f"UPDATE games_deal SET verdict = 'lost' WHERE id = {deal}",
        f"UPDATE games_deal SET deck = 'AS' WHERE id = {deal}",
        f"UPDATE games_proveddeal SET is_public = false WHERE deal_ptr_id = {public}",
    ):
        with pytest.raises(REFUSED, match="cannot"):
            live_site.sql(statement)


@pytest.fixture
def player(bot):
    bot.enter("penguin")


def test_a_day_keeps_its_deal_and_date_once_it_is_started(live_site, player):
    daily = add_deal(live_site)
    live_site.sql(scheduling(daily))
    live_site.sql(replacing(daily, add_deal(live_site)))
    live_site.sql(starting(daily))
    moving = f"UPDATE games_daily SET date = '2999-01-01' WHERE id = {daily}"
    for statement in (replacing(daily, add_deal(live_site)), moving):
        with pytest.raises(REFUSED, match="has started"):
            live_site.sql(statement)
    live_site.sql(f"UPDATE games_daily SET void_reason = 'Leaked' WHERE id = {daily}")


def test_of_two_changes_at_the_same_moment_the_second_is_refused(live_site, player):
    if "DATABASE_URL" not in live_site.environment:
        return  # SQLite has one writer at a time
    started, one, other = (add_deal(live_site) for _ in range(3))
    live_site.sql(scheduling(started))
    is_waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query = $${}$$"
    for first, second in [
        (starting(started), replacing(started, add_deal(live_site))),
        (racing(one), scheduling(one)),
        (scheduling(other), racing(other)),
    ]:
        with ThreadPoolExecutor() as threads:
            with psycopg.connect(live_site.environment["DATABASE_URL"]) as committing:
                committing.execute("SET CONSTRAINTS ALL IMMEDIATE")
                committing.execute(first)
                late = threads.submit(live_site.sql, second)
                wait_for(lambda sql=second: live_site.sql(is_waiting.format(sql)), "the lock")
            assert isinstance(late.exception(), REFUSED)
