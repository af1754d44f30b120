import pytest

from games.common import audit_log
from games.models.report import LabelReport
from leaderboards.models import Membership, Season, SeasonPlace
from tests.support.boards import daily_of
from tests.support.clubs import Person
from tests.support.deals import make_result
from tests.support.staff import make_staff, signed_in

LIST = "/admin/leaderboards/league/"


@pytest.fixture
def moderator(club):
    return signed_in(make_staff("Moderator"))


def decide(moderator, club, **form):
    return moderator.post(f"{LIST}{club.league.pk}/change/", form, follow=True).text


def test_a_moderator_finds_a_club_by_any_of_its_names_or_its_link(club, moderator):
    club.start_season()
    invitation = f"https://example.org/leagues/join/{club.league.invitation}/"
    for text in ("fik", "Bo", "Elk", "wint", invitation):
        assert ">Fika</a>" in moderator.get(LIST, {"q": text}).text
    assert ">Fika</a>" not in moderator.get(LIST, {"q": "other"}).text


def test_members_are_told_of_a_closing_and_reopening_brings_everything_back(club, moderator):
    assert "Give a reason" in decide(moderator, club, action="close")
    decide(moderator, club, action="close", reason="Spam")
    assert "closed already" in decide(moderator, club, action="close", reason="Spam")
    assert "moderators have closed" in club.bo.client.get(club.page).text
    assert "moderators have closed" in club.ann.ask("PATCH", club.path, name="New").json()["detail"]
    assert club.bo.get("leagues")[0]["is_closed"]
    assert club.join(stranger := Person("Di"), "Di").status_code == 404
    assert "closed" not in stranger.get(club.path)["detail"]
    assert club.cy.client.post(club.page, {"leave": ""}).url == "/leagues/"

    decide(moderator, club, action="reopen", reason="Sorted out")
    assert club.bo.members() == ["Ann", "Bo"]
    logged = [entry.text for entry in audit_log.about(club.league)]
    assert logged == ["Reopened the club: Sorted out", "Closed the club: Spam"]


def test_each_kind_of_name_is_reported_by_members_and_replaced_for_good(
    club, moderator, time_machine
):
    club.start_season()
    make_result(daily_of(), 10, player=club.cy.player)
    club.end_season(time_machine)
    club.cy.ask("POST", f"{club.path}/leave")
    member, season = Membership.objects.get(name="Bo"), Season.objects.get()
    place, stranger = SeasonPlace.objects.get(), Person("Di")
    for kind, public_id, subject in (
        ("club", club.league.key, "club"),
        ("season", season.key, f"season-{season.pk}"),
        ("member", str(member.pk), f"member-{member.pk}"),
        ("former-member", str(place.pk), f"place-{place.pk}"),
    ):
        reports = [
            x.ask("POST", "name-reports", kind=kind, id=public_id) for x in (stranger, club.ann)
        ]
        assert [answer.status_code for answer in reports] == [404, 200]
        decide(moderator, club, action="rename", subject=subject, name=f"New {kind}")
    assert list(LabelReport.objects.values_list("is_open", flat=True)) == [False] * 4
    assert club.ann.get(club.path)["name"] == "New club"
    assert club.ann.members() == ["Ann", "New member"]
    shown = club.ann.get(club.season)
    assert (shown["name"], shown["champions"]) == ("New season", ["New former-member"])
    for answer in (
        club.ann.ask("PATCH", club.path, name="fika"),
        club.ann.ask("PUT", club.season, **club.plan(-4, -1)),
        club.bo.ask("PATCH", club.seat(club.bo), name="Bo"),
    ):
        assert "moderator has removed" in answer.json()["detail"]


def test_a_moderator_gives_a_club_with_a_lost_owner_a_new_one(club, moderator):
    subject = f"member-{Membership.objects.get(name='Bo').pk}"
    decide(moderator, club, action="hand_over", subject=subject, reason="Lost phone")
    assert club.roles(club.cy) == {"Bo": "owner", "Ann": "organiser"}
