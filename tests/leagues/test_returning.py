from datetime import timedelta

from django.test import Client

from accounts.guests.merging import merge
from accounts.models import Player
from tests.support import accounts
from tests.support.boards import daily_of, set_player
from tests.support.clubs import Person
from tests.support.deals import make_result


def link_for(club, person, by=None):
    made = (by or club.ann).ask("POST", f"{club.seat(person)}/return")
    assert made.status_code == 201, made.text
    return f"returns/{made.json()['code']}"


def test_a_guest_gets_their_name_role_and_points_back_and_nothing_else(club, time_machine):
    old = club.cy
    club.appoint(old)
    club.start_season()
    make_result(daily_of(), 10, player=old.player)
    club.end_season(time_machine)
    past = club.season
    club.start_season(first=0, last=5)
    daily = daily_of()
    make_result(daily, 10, player=old.player), make_result(daily, 20, player=club.bo.player)
    club.hold_tournament(("golf", [old], []))
    before = club.table()

    page, browser = f"/leagues/{link_for(club, old).replace('returns', 'return')}/", Client()
    assert "Are you Cy?" in browser.get(page).text and Player.objects.count() == 3
    assert browser.post(page).url == browser.post(page).url == club.page
    new = accounts.me(browser)
    assert new != old.player and (new.runs.count(), old.player.runs.count()) == (0, 2)
    assert club.table() == before == [(1, "Cy", 5), (2, "Bo", 2)]
    assert club.roles(club.bo)["Cy"] == "organiser"
    assert browser.get(f"/api/v1/{past}").json()["table"]["me"]["rank"] == 1
    assert old.get("leagues") == [] and old.get("me")["name"] == "Fox 3"
    assert Client().post(page).status_code == 404

    # The old player's later wins are their own, and a daily played twice counts once.
    make_result(daily_of(game="golf"), 10, player=old.player)
    make_result(daily, 30, player=new)
    assert club.table() == before
    merge(guest=old.player, into=new)
    assert club.table() == [(1, "Cy", 7), (2, "Bo", 2)]


def test_one_who_has_joined_anew_ends_with_one_place_and_the_points_of_both(club):
    club.start_season()
    club.join(again := Person("New phone", is_guest=True), "Cy again")
    make_result(daily_of(1), 10, player=club.cy.player)
    make_result(daily_of(), 10, player=again.player)
    again.ask("POST", link_for(club, club.cy))
    assert (again.members(), club.table()) == (["Ann", "Bo", "Cy"], [(1, "Cy", 4)])
    third = Person("Third phone", is_guest=True)
    third.ask("POST", link_for(club, again))
    assert club.table(third) == [(1, "Cy", 4)]


def test_no_link_gives_a_place_that_its_maker_does_not_outrank(club):
    ann, bo, cy = club.ann, club.bo, club.cy
    assert bo.ask("POST", f"{club.seat(cy)}/return").status_code == 403
    assert "sign in" in ann.ask("POST", f"{club.seat(bo)}/return").json()["detail"]
    club.appoint(bo)
    link = link_for(club, cy, by=bo)
    assert "Send this link to Cy" in bo.ask("POST", link).json()["detail"]
    for role in ("organiser", "owner"):
        club.appoint(cy, role)
        assert Person(f"Would-be {role}").ask("POST", link).status_code == 404
        assert bo.ask("POST", f"{club.seat(cy)}/return").status_code == 403


def test_a_link_ends_when_replaced_cancelled_or_old_or_with_a_ban_or_a_sign_up(club, time_machine):
    for end in (
        lambda: link_for(club, club.cy),
        lambda: club.ann.ask("DELETE", f"{club.seat(club.cy)}/return"),
        lambda: time_machine.shift(timedelta(hours=24, seconds=1)),
        lambda: set_player(club.cy.player, is_banned=True),
        lambda: accounts.sign_up(club.cy.client),
    ):
        link = link_for(club, club.cy)
        assert Client().get(f"/api/v1/{link}").json() == {"name": "Fika", "member_name": "Cy"}
        end()
        assert Client().post(f"/api/v1/{link}").status_code == 404
        set_player(club.cy.player, is_banned=False)
    assert Player.objects.count() == 3
