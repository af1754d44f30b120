import io
import re
from html import unescape

import pytest
from PIL import Image

from accounts import players
from accounts.models import Player
from frontend.previews.cards import font
from games.models import Run
from tests.support.careers import Calendar
from tests.support.deals import KNOWN, make_result

pytestmark = pytest.mark.usefixtures("db", "at_noon")

DAILY = "/penguin/daily/2027-01-13/"


@pytest.fixture
def win():
    player = players.create_guest()
    players.rename(player=player, name="Åsa Næsør")
    run = Calendar().live(player, "penguin", "WWW", ms=65_320)[-1]
    for ms in (1000, 70_000, 80_000, 90_000):
        make_result(run.daily, ms)
    return run


def preview(client, path):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', client.get(path).text)
    return {name: unescape(content) for name, content in tags}


def test_a_shared_link_is_that_daily_with_the_result_in_its_preview(client, win):
    tags = preview(client, f"{DAILY}?by={win.key}")
    assert tags["title"] == "Åsa Næsør won Penguin in 1:05.32"
    assert "13 Jan 2027 · Ahead of 75% · 3 days in a row" in tags["description"]
    page = client.get(tags["url"])
    assert page.context["state"] == "start"
    assert KNOWN["penguin"][0][:8] not in page.text

    answer = client.get(tags["image"])
    assert Image.open(io.BytesIO(answer.content)).size == (1200, 630)
    assert answer.content != client.get(preview(client, DAILY)["image"]).content
    assert client.get(tags["image"], headers={"If-None-Match": answer["ETag"]}).status_code == 304


@pytest.mark.parametrize(("ms", "words"), [(1, "First of 6 winners"), (10**7, "One of 6 winners")])
def test_the_first_and_the_last_are_not_told_in_percent(client, win, ms, words):
    run = make_result(win.daily, ms)
    assert words in preview(client, f"{DAILY}?by={run.key}")["description"]


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda run: Player.objects.filter(pk=run.player_id).update(is_banned=True),
        lambda run: Run.objects.filter(pk=run.pk).update(review="held"),
        lambda run: run.player.delete(),
    ],
    ids=["banned", "held", "deleted"],
)
def test_a_withdrawn_players_link_is_just_the_daily(client, win, withdraw):
    link = f"{DAILY}?by={win.key}"
    picture = preview(client, link)["image"]
    client.get(picture)
    withdraw(win)
    assert not re.search("Åsa|1:05.32", client.get(link).text)
    assert preview(client, link) == preview(client, DAILY)
    assert client.get(picture).content == client.get(preview(client, DAILY)["image"]).content


def test_a_hidden_players_link_has_no_name_and_no_preview_of_its_own(client, win):
    link = f"{DAILY}?by={win.key}"
    picture = preview(client, link)["image"]
    players.set_hidden(player=win.player, is_hidden=True)
    assert "Åsa" not in client.get(link).text
    assert preview(client, link) == preview(client, DAILY)
    assert client.get(picture).content == client.get(preview(client, DAILY)["image"]).content


def test_a_link_cannot_show_one_days_win_on_another_or_break_the_page(client, win):
    other_day = "/penguin/daily/2027-01-12/"
    for key in (win.key, "%00", "é" * 999):
        assert preview(client, f"{other_day}?by={key}") == preview(client, other_day)
    assert client.get("/previews/penguin/2027-01-14.jpg").status_code == 404


def test_every_page_has_a_picture_in_its_own_language(client):
    english, swedish = (preview(client, path)["image"] for path in ("/golf/", "/sv/golf/"))
    assert client.get(english).content != client.get(swedish).content


def test_the_pictures_font_has_the_nordic_letters():
    shapes = {bytes(font(40).getmask(letter)) for letter in "åäöæøÅÄÖÆØéłş\uffff"}
    assert len(shapes) == 14


def test_robots_may_fetch_previews_and_no_private_page(client):
    barred = tuple(re.findall("Disallow: (.*)", client.get("/robots.txt").text))
    assert all(path.startswith(barred) for path in ("/profile/", "/sv/account/", "/da/runs/a/"))
    assert not any(path.startswith(barred) for path in (DAILY, "/previews/kabale.jpg", "/archive/"))
