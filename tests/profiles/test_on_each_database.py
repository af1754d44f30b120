"""The profile's queries, on each kind of database."""

from tests.support.deals import deciding_line


def test_a_win_shows_in_the_streak_the_calendar_the_chart_and_the_shared_link(live_site, bot):
    def get(path):
        return bot.http.get(path).raise_for_status().json()

    line = bot.start("penguin")
    line.play(deciding_line("penguin"))
    win = line.receive("won")
    own, month = get(f"dailies/penguin/{bot.date}"), bot.date[:7]
    assert (own["streak"], own["me"]["rank"]) == (1, win["rank"])
    [penguin] = get("me/profile")["games"]
    assert (penguin["streak"]["current"], penguin["best"]["ms"]) == (1, win["ms"])
    assert get(f"me/calendar/{month}")[-1]["won"] == ["penguin"]
    assert own["me"]["award"]["medal"] == get(f"me/calendar/{month}")[-1]["medal"] == "gold"
    assert own["me"]["award"]["marks"][-2:] == ["no_undo", "personal_best"]
    assert penguin["medals"] == {"gold": 1, "silver": 0, "bronze": 0}
    assert get("me/percentiles")[0]["percentile"] == own["me"]["percentile"]
    assert get("me/runs")["runs"] == [own["me"]]
    assert bot.date not in [daily["date"] for daily in get(f"archive/penguin/{month}")]
    page = bot.http.get(f"{live_site.url}/penguin/daily/{bot.date}/?by={bot.run['id']}")
    assert f"{get('me')['name']} won Penguin in" in page.text
