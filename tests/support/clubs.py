"""Members of a club, through the API of the test's own process."""

import json
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from games.common import days, due
from games.models.tournament import Score, Tournament
from games.tournaments import results
from leaderboards.models import League, LeagueTournament, Membership
from tests.support import accounts
from tests.support.boards import make_account
from tests.support.staff import signed_in


class Person:
    def __init__(self, name, is_guest=False):
        if is_guest:
            self.client = Client()
            self.player = accounts.as_guest(self.client, name)
        else:
            self.player = make_account(name=name)
            self.client = signed_in(self.player)

    def ask(self, method, path, **body):
        return self.client.generic(method, f"/api/v1/{path}", json.dumps(body), "application/json")

    def get(self, path):
        return self.client.get(f"/api/v1/{path}").json()

    def members(self):
        [league] = self.get("leagues")
        return [member["name"] for member in self.get(f"leagues/{league['id']}")["members"]]


class Club:
    """Ann owns it, and Bo and the guest Cy are members. Their own names are not these."""

    def __init__(self):
        self.ann, self.bo, self.cy = Person("Owl 1"), Person("Elk 2"), Person("Fox 3", True)
        made = self.ann.ask("POST", "leagues", name="Fika", member_name="Ann").json()
        self.league, self.path = League.objects.get(key=made["id"]), f"leagues/{made['id']}"
        self.page = f"/{self.path}/"
        self.join(self.bo, "Bo"), self.join(self.cy, "Cy")

    def join(self, person, name):
        return person.ask("POST", f"invitations/{self.league.invitation}", name=name)

    def seat(self, person):
        """The path of their membership."""
        member = Membership.objects.get(league=self.league, player=person.player)
        return f"{self.path}/members/{member.pk}"

    def appoint(self, person, role="organiser", by=None):
        return (by or self.ann).ask("PATCH", self.seat(person), role=role)

    def roles(self, viewer):
        members = viewer.get(self.path)["members"]
        return {
            member["name"]: "owner" if member["is_owner"] else "organiser"
            for member in members
            if member["is_organiser"]
        }

    def plan(self, first=-3, last=0, **more):
        """A season from and to so many days from today."""
        first_day, last_day = (str(days.today() + timedelta(days=n)) for n in (first, last))
        return {"name": "Winter", "first_day": first_day, "last_day": last_day} | more

    def start_season(self, **plan):
        made = self.ann.ask("POST", f"{self.path}/seasons", **self.plan(**plan))
        assert made.status_code == 201, made.text
        self.season = f"{self.path}/seasons/{made.json()['id']}"

    def table(self, viewer=None):
        entries = (viewer or self.ann).get(self.season)["table"]["entries"]
        return [(entry["rank"], entry["name"], entry["points"]) for entry in entries]

    def end_season(self, time_machine):
        time_machine.move_to(days.ranking_closes_at(days.today()) + timedelta(seconds=10))
        due.run_due()

    def hold_tournament(self, *rounds, days_ago=0):
        """An ended one. A round is a game, its winners in order, and then those who fell short."""
        at = timezone.now() - timedelta(days=days_ago)
        tournament = Tournament.objects.create(
            name="Friday", starts_at=at, ended_at=at, break_seconds=20, zone="UTC"
        )
        LeagueTournament.objects.create(tournament=tournament, league=self.league)
        for number, (game, winners, others) in enumerate(rounds, start=1):
            round = tournament.rounds.create(
                number=number, game=game, seconds=60, opens_at=at, closed_at=at
            )
            for ms, person in enumerate([*winners, *others]):
                entrant, _ = tournament.entrants.get_or_create(
                    player=person.player, name=f"Door {person.player.name}"
                )
                outcome = Score.Outcome.WON if person in winners else Score.Outcome.UNFINISHED
                round.scores.create(entrant=entrant, outcome=outcome, ms=ms)
        results.recount(tournament)
        return tournament
