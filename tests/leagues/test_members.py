from importlib import import_module

from django.apps import apps
from django.db import connection
from django.test import Client

from accounts.guests.merging import merge
from leaderboards.models import Membership, Role
from tests.support.boards import daily_of, set_player
from tests.support.clubs import Person
from tests.support.deals import make_result


def test_a_members_name_in_the_club_is_on_its_boards_and_on_no_public_one(club):
    daily, only = daily_of(), f"?league={club.league.key}"
    make_result(daily, 10, player=club.bo.player)
    day = daily.date
    for path in (
        f"leaderboards/penguin/{day}",
        f"standings/week/{day}",
        f"standings/week/{day}/medals",
    ):
        names = [club.ann.get(path + query)["entries"][0]["name"] for query in (only, "")]
        assert names == ["Bo", "Elk 2"]
    # Another player's profile is called Bo, and the name must not lead there.
    Person("Bo")
    for page in (club.page, f"/standings/{only}", f"/penguin/daily/{day}/board/{only}"):
        assert '/Elk%202/" rel="nofollow">Bo</a>' in club.ann.client.get(page).text


def test_members_change_their_own_name_and_organisers_anyones(club):
    assert club.bo.ask("PATCH", club.seat(club.cy), name="Rude").status_code == 403
    club.bo.ask("PATCH", club.seat(club.bo), name=" Bo  Ek ")
    club.ann.client.post(f"/{club.seat(club.cy)}/", {"member_name": "Сергей"})
    club.ann.ask("PATCH", club.seat(club.ann), name="")
    assert club.bo.members() == ["Owl 1", "Bo Ek", "Сергей"]


def test_two_members_never_have_the_same_name(club):
    di = Person("Ann")
    assert "already called b.o" in club.join(di, "b.o").json()["detail"]
    page = di.client.post(f"/leagues/join/{club.league.invitation}/", {"member_name": "CY"})
    assert page.status_code == 400 and 'value="CY"' in page.text
    assert club.cy.ask("PATCH", club.seat(club.cy), name="ann").status_code == 400
    assert club.join(di, "x" * 33).status_code == 400

    # Where nobody can be asked, the later one is numbered.
    assert di.client.post(f"/api/v1/invitations/{club.league.invitation}", "", "text/plain").json()
    club.join(ed := Person("Ed"), "")
    ed.ask("PATCH", "me", name="Cy")
    assert club.ann.members() == ["Ann", "Bo", "Cy", "Ann 2", "Cy 2"]


def test_an_organiser_manages_members_but_not_the_other_organisers(club):
    ann, bo, cy = club.ann, club.bo, club.cy
    assert club.appoint(bo, by=bo).status_code == 403
    club.appoint(bo)
    assert bo.ask("PATCH", club.path, name="Ours").json()["name"] == "Ours"
    assert bo.ask("DELETE", club.seat(ann)).status_code == 403
    for person, role in ((cy, "organiser"), (bo, "owner"), (ann, "member")):
        assert club.appoint(person, role, by=bo).status_code == 403
    assert bo.ask("DELETE", club.seat(cy)).json()["size"] == 2
    assert not club.appoint(bo, "member", by=bo).json()["is_organiser"]


def test_a_refused_role_leaves_the_name_that_came_with_it_unchanged(club):
    assert club.bo.ask("PATCH", club.seat(club.bo), name="Boss", role="owner").status_code == 403
    assert club.bo.members() == ["Ann", "Bo", "Cy"]


def test_an_owner_hands_over_and_stays_as_an_organiser(club):
    assert "Hand the club over" in club.appoint(club.ann, "member").json()["detail"]
    club.ann.client.post(f"/{club.seat(club.cy)}/", {"role": "owner"})
    assert club.roles(club.bo) == {"Cy": "owner", "Ann": "organiser"}
    assert club.appoint(club.ann, "owner").status_code == 403


def test_an_organiser_inherits_before_an_older_member_and_for_good(club):
    club.appoint(club.cy)
    club.ann.player.delete()
    club.appoint(club.bo, by=club.cy)
    assert club.roles(club.bo) == {"Cy": "owner", "Bo": "organiser"}


def test_a_banned_owners_stand_in_keeps_the_club_once_they_appoint_someone(club):
    set_player(club.ann.player, is_banned=True)
    club.appoint(club.cy, by=club.bo)
    set_player(club.ann.player, is_banned=False)
    assert club.roles(club.bo) == {"Bo": "owner", "Ann": "organiser", "Cy": "organiser"}


def test_a_merge_keeps_the_older_name_and_the_higher_role(club):
    club.appoint(club.cy, "owner")
    merge(guest=club.cy.player, into=club.bo.player)
    assert club.roles(club.bo) == {"Bo": "owner", "Ann": "organiser"}
    [exported] = club.bo.get("me/export")["leagues"]
    assert (exported["member_name"], exported["is_owner"]) == ("Bo", True)


def test_the_migration_makes_the_longest_standing_member_the_owner(club):
    Membership.objects.update(role=Role.MEMBER)
    Membership.objects.filter(player=club.ann.player).update(is_removed=True)
    import_module("leaderboards.migrations.0006_owners").name_owners(
        apps, connection.schema_editor()
    )
    assert Membership.objects.get(role=Role.OWNER).player == club.bo.player


def test_ordinary_members_see_none_of_the_organisers_tools(club):
    tools = {
        club.page: "Plan a tournament",
        f"/{club.seat(club.cy)}/": "Give their place back",
        f"{club.page}seasons/new/": "Start the season",
    }
    for page, tool in tools.items():
        assert [tool in each.client.get(page).text for each in (club.ann, club.bo)] == [True, False]
    assert "What next?" in club.ann.client.get(club.page).text


def test_members_are_found_by_name_and_an_open_page_learns_of_changes(club):
    page = club.bo.client.get(f"{club.page}members/?q=c").text
    assert "<b>Cy</b>" in page and "<b>Ann</b>" not in page
    versions = [club.ann.get(f"{club.path}/version")["version"]]
    for change in (
        lambda: Client().post(f"/leagues/join/{club.league.invitation}/", {"member_name": "Di"}),
        lambda: set_player(club.bo.player, is_banned=True),
        club.cy.player.delete,
    ):
        change()
        versions.append(club.ann.get(f"{club.path}/version")["version"])
    assert versions == sorted(set(versions))
