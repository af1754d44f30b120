import re
import secrets
from datetime import timedelta
from html import unescape

import pytest
from django.template import RequestContext, Template
from django.test import Client
from django.utils.html import strip_tags

from accounts import personal_data, players
from accounts.guests.merging import merge
from accounts.models import Player
from games.models import Run
from games.models.challenge import Challenge
from tests.support.accounts import as_guest, me, send
from tests.support.deals import (
    FREE,
    KNOWN,
    deciding_line,
    make_daily,
    make_free_deal,
    make_result,
    start_run,
    win_run,
)
from tests.support.ended_runs import end_run

pytestmark = pytest.mark.usefixtures("db", "at_noon")

KEY = "a" * 32


def person(name):
    client = Client()
    as_guest(client, name)
    return client


def words(html):
    return " ".join(unescape(strip_tags(html.replace("<dd>", " "))).split())


def card(client, key=KEY):
    return words(client.get(f"/challenges/{key}/card/").text)


def tag(client, name):
    request = client.get("/api/v1/me").wsgi_request
    return words(Template(f"{{% load challenges %}}{{% {name} %}}").render(RequestContext(request)))


def play(client, deal, ms, key=None, moves=FREE["golf"][1], **marks):
    game = {"key": key or secrets.token_hex(16), "deal": deal.pk, "moves": moves, "ms": ms}
    assert send(client, "POST me/games", **game, **marks).status_code == 200


def answer(name, deal, ms, **more):
    friend = person(name)
    send(friend, f"POST challenges/{KEY}", deal=deal.pk)
    play(friend, deal, ms, **more)
    return friend


@pytest.fixture
def deal():
    return make_free_deal("golf")


@pytest.fixture
def sender(deal):
    sender = person("Åsa")
    play(sender, deal, 60_000, KEY)
    return sender


@pytest.fixture
def daily_win():
    sender, line = person("Åsa"), deciding_line("penguin")
    return sender, end_run(start_run(make_daily("penguin"), me(sender)), line)


def test_a_new_guest_takes_a_challenge_and_both_see_the_outcome(client, sender, deal):
    assert "Åsa challenges you to beat 1:00.00" in card(client)
    assert "own browser" in card(client)
    ghost = send(client, f"POST challenges/{KEY}", deal=deal.pk).json()["ghost"]
    assert (ghost["name"], ghost["times"][-1], ghost["percents"][-1]) == ("Åsa", 60_000, 100)
    assert "Åsa challenges you" in tag(client, "challenge_list")
    assert tag(sender, "challenge_news") == tag(sender, "challenge_list") == ""

    play(client, deal, 50_000, assisted=True, coached=True)
    assert "You beat Åsa Åsa 1:00.00 You 0:50.00 with a hint with the coach" in card(client)
    players.set_name(me(client), "Bo")
    assert tag(sender, "challenge_news") == "Bo beat you · Golf"
    assert "You 1:00.00 Bo 0:50.00 with a hint" in tag(sender, "challenge_list")
    assert tag(sender, "challenge_news") == tag(client, "challenge_news") == ""


def test_the_sender_sees_every_friend_and_a_friend_only_themselves(sender, deal):
    answer("Quitter", deal, 1000, moves=[]), answer("Slow", deal, 70_000)
    friend = answer("Equal", deal, 60_009)
    assert tag(sender, "challenge_news") == "3 friends took your challenge · Golf"
    own = send(sender, f"POST challenges/{KEY}", deal=deal.pk).json()
    assert [each["winner"] for each in own["answers"]] == ["tie", "sender", "sender"]
    assert own["is_own"] and Challenge.objects.count() == 3
    assert "tied with Equal 1:00.00 You beat Slow 1:10.00 You beat Quitter gave up" in card(sender)
    assert "Slow" not in card(friend) + friend.get(f"/api/v1/challenges/{KEY}").text


def test_the_first_try_decides_and_a_better_one_is_told(sender, deal, time_machine):
    friend = answer("Bo", deal, 70_000)
    card(sender)
    for ms, is_news in [(80_000, False), (40_000, True)]:
        time_machine.shift(timedelta(minutes=1))
        play(friend, deal, ms)
        assert bool(tag(sender, "challenge_news")) == is_news
    assert "Åsa beat you Åsa 1:00.00 You 1:10.00 On a later try 0:40.00" in card(friend)


def test_a_link_that_arrives_before_its_win_holds_once_the_win_is_there(client, deal):
    assert send(client, f"POST challenges/{KEY}", deal=deal.pk).status_code == 202
    play(client, deal, 50_000)
    sender = person("Åsa")
    play(sender, deal, 60_000, KEY)
    assert "beat you" in tag(sender, "challenge_news")
    assert "You beat Åsa" in tag(client, "challenge_list")


def test_only_a_win_of_the_links_deal_is_a_challenge(client, sender, deal):
    play(sender, deal, 1000, "b" * 32, moves=[])
    playing = start_run(make_daily("golf"))
    for key in ("b" * 32, playing.key, "%00", "é"):
        assert send(client, f"POST challenges/{key}").status_code == 404
    other = make_free_deal("penguin")
    assert send(client, f"POST challenges/{KEY}", deal=other.pk).status_code == 404
    assert me(client) is None


def test_a_dailys_link_shows_no_card_and_starts_no_run(client, daily_win):
    _, run = daily_win
    page = client.get(f"/penguin/daily/2027-01-13/?by={run.key}").text
    assert "Åsa challenges you to beat" in words(page) and f'data-ghost="{run.key}"' in page
    sent = page + send(client, f"POST challenges/{run.key}").text
    assert KNOWN["penguin"][0][:8] not in sent and run.steps()[0].text not in sent
    assert not me(client).runs.exists()
    assert client.get(f"/api/v1/recordings/{run.key}").status_code == 403


def test_one_who_has_played_the_daily_is_compared_by_that_run(daily_win):
    (sender, run), friend = daily_win, person("Bo")
    theirs = make_result(run.daily, run.ms - 1000, player=me(friend))
    assert "You beat Åsa" in friend.get(f"/penguin/daily/2027-01-13/?by={run.key}").text
    send(friend, f"POST challenges/{run.key}")
    assert "You beat Åsa" in friend.get("/penguin/daily/").text
    assert "Bo beat you" in sender.get("/penguin/daily/").text
    Run.objects.filter(pk=theirs.pk).update(review=Run.Review.HELD)
    assert "Bo" not in card(sender, run.key) and "You beat Åsa" in card(friend, run.key)


def test_a_dailys_link_works_on_a_later_day_unranked(client, daily_win, time_machine):
    sender, run = daily_win
    time_machine.shift(timedelta(days=3))
    send(client, f"POST challenges/{run.key}")
    win_run(start_run(run.daily, me(client)))
    assert re.search(r"beat you \S+ unranked", card(sender, run.key))


def test_a_hidden_player_has_no_name_and_a_banned_one_is_left_out(sender, deal):
    friend = answer("Bo", deal, 50_000)
    Player.objects.update(is_hidden=True)
    assert "A hidden player beat you" in card(sender) and "You beat A hidden player" in card(friend)
    assert "Åsa" not in friend.get(f"/api/v1/challenges/{KEY}").text
    Player.objects.filter(name="Bo").update(is_banned=True)
    assert tag(sender, "challenge_list") == ""
    Player.objects.filter(name="Åsa").update(is_banned=True)
    assert tag(friend, "challenge_list") == ""
    assert friend.get(f"/challenges/{KEY}/card/").status_code == 404


def test_challenges_follow_merges(sender, deal):
    friend, twin = answer("Bo", deal, 70_000), answer("Twin", deal, 50_000)
    merge(guest=me(twin), into=me(friend))
    account = person("Cia")
    merge(guest=me(sender), into=me(account))
    assert "You beat Bo 1:10.00 On a later try 0:50.00" in card(account)
    assert "Cia beat you" in card(friend)
    merge(guest=me(friend), into=me(account))
    assert tag(account, "challenge_list") == ""


@pytest.mark.parametrize("leaver", [0, 1], ids=["sender", "friend"])
def test_a_challenge_is_exported_and_is_deleted_with_either_player(sender, deal, leaver):
    both = [me(sender), me(answer("Bo", deal, 50_000))]
    exported = personal_data.export(both[leaver])
    assert exported[["challenges_sent", "challenges_taken"][leaver]][0]["key"] == KEY
    assert both[1 - leaver].name not in str(exported)
    personal_data.erase(both[leaver])
    assert not Challenge.objects.exists()


def test_a_free_wins_link_has_a_preview_unless_its_player_hides(client, sender, deal):
    link = f"/golf/?deal={deal.pk}&by={KEY}"
    page = client.get(link).text
    assert "Åsa won Golf in 1:00.00" in page and "Timed by the browser" in page
    picture = re.search(r'og:image" content="([^"]+)', page)[1]
    shown = client.get(picture).content
    Player.objects.update(is_hidden=True)
    assert "Åsa" not in client.get(link).text and client.get(picture).content != shown


def test_many_friends_cost_no_more_queries(sender, deal, count_queries):
    answer("First", deal, 50_000)
    few = count_queries(sender, f"/challenges/{KEY}/card/")
    for name in ("Second", "Third"):
        answer(name, deal, 50_000)
    assert count_queries(sender, f"/challenges/{KEY}/card/") == few
