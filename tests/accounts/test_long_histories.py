"""A history that takes several batches, on each database. `test_long_changes` has the rest."""

import json

from tests.support.accounts import PASSWORD
from tests.support.deals import deciding_line

GAMES = 230


def test_a_veteran_hides_merges_and_is_erased_while_another_plays(live_site, bot, new_bot):
    def shown():
        return live_site.sql(
            f"SELECT count(*) FROM leaderboards_result WHERE {theirs} AND everyone"
        )

    def post(route, **body):
        veteran.post(route, json=body).raise_for_status()
        veteran.headers["X-CSRFToken"] = veteran.cookies["csrftoken"]  # signing in renews it

    prepare = f"from benchmarks.load.veterans import prepare; prepare({GAMES}, 0, {PASSWORD!r})"
    cast = json.loads(live_site.python(prepare))
    theirs = "board_id IN (SELECT id FROM games_daily WHERE game = 'golf')"
    veteran, line = new_bot(live_site).http, bot.start("australian")
    veteran.cookies.set("sessionid", cast["guest"], domain="127.0.0.1")

    veteran.patch("me", json={"is_hidden": True}).raise_for_status()
    assert shown() == [(GAMES,)]
    post("session", email=cast["email"], password=PASSWORD)
    owners = f"SELECT player_id, count(*) FROM leaderboards_result WHERE {theirs} GROUP BY 1"
    assert (live_site.sql(owners), shown()) == ([(cast["account"], 2 * GAMES)], [(0,)])
    veteran.patch("me", json={"is_hidden": False}).raise_for_status()
    totals = "SELECT sum(everyone), sum(signed_in) FROM leaderboards_board WHERE daily_id"
    totals += theirs.removeprefix("board_id")
    assert live_site.sql(totals) == [(2 * GAMES, GAMES)]
    line.play(deciding_line("australian")[:1])
    post("me/deletion", confirm=PASSWORD)
    assert (live_site.sql(owners), live_site.sql(totals)) == ([], [(0, 0)])
