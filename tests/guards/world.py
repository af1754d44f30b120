"""A site with something of everything in it, markup in every text, and five kinds of visitor."""

from copy import deepcopy
from datetime import timedelta

from django.test import Client

from accounts.models import Player
from games.common import days
from games.dailies import contest
from games.models import Daily, Deal, Run
from games.models.tournament import Tournament
from leaderboards.leagues import returning
from leaderboards.models import League, Membership
from tests.support import accounts, duels, puzzles, tournaments
from tests.support.deals import make_daily, make_deal, make_free_deal, start_run, win_run
from tests.support.staff import make_staff, signed_in

VISITORS = "stranger", "guest", "other", "curator", "moderator"
MARKUP = "<b id=x>'\""


class World:
    """The guest has won today's Penguin, is playing Golf, and owns a league and a room."""

    def __init__(self):
        self.clients = {name: Client() for name in VISITORS[:3]} | {
            "curator": signed_in(make_staff("Curator")),
            "moderator": signed_in(make_staff("Moderator")),
        }
        own, other = self.clients["guest"], self.clients["other"]
        self.guest = accounts.as_guest(own, "Owner")
        accounts.sign_up(other)

        self.today, self.tomorrow = days.today(), days.today() + timedelta(days=1)
        self.daily, golf = make_daily("penguin"), make_daily("golf")
        future, pooled = make_daily("penguin", self.tomorrow, "DCHS"), make_deal("penguin", "HDCS")
        self.free, self.pooled = make_free_deal("penguin"), pooled
        self.won = win_run(start_run(self.daily, self.guest))
        self.playing = contest.enter(player=self.guest, daily=golf)

        accounts.send(own, "POST leagues", name="Fika")
        self.league = League.objects.get()
        accounts.send(Client(), f"POST invitations/{self.league.invitation}")
        self.member = Membership.objects.latest("pk")
        self.season = self.league.seasons.create(
            name=MARKUP, first_day=self.today, last_day=self.tomorrow
        )
        self.way_back = returning.make_link(
            player=self.guest, league=self.league, member_id=self.member.pk
        )
        self.room = accounts.send(own, "POST rooms", game="golf").json()["id"]
        duels.stock_up(1)
        theirs, own_side = duels.meet(accounts.me(other), self.guest)
        duels.give_up(theirs), duels.give_up(own_side)
        self.duel = own_side.duel.key
        self.tournament = tournaments.plan(own, hours=30)["id"]
        entry = accounts.send(other, f"POST tournaments/{self.tournament}/entry", name=MARKUP)
        self.entrant = entry.json()["me"]["entrant"]
        accounts.send(
            own, "POST name-reports", kind="entrant", id=f"{self.tournament}-{self.entrant}"
        )
        self.puzzle = puzzles.stock_up(8)[0].key
        self.mistake = puzzles.make_mistake(self.guest).key
        self.rush = puzzles.rush_of(self.guest, score=1).key
        report = accounts.send(other, f"POST runs/{self.won.key}/reports", about="run", note=MARKUP)
        assert report.status_code == 200

        # Written directly, as the forms refuse some of this. The pages must escape it anyway.
        Player.objects.filter(pk=self.guest.pk).update(name=MARKUP)
        League.objects.update(name=MARKUP)
        Tournament.objects.update(name=MARKUP)
        Membership.objects.update(name=MARKUP)
        Deal.objects.update(note=MARKUP)
        Daily.objects.update(title=MARKUP)
        Daily.objects.filter(pk=golf.pk).update(void_reason=MARKUP)
        Run.objects.filter(pk=self.won.pk).update(review=Run.Review.FLAGGED, signs="regular")
        self._secret = [golf.deal, future.deal, pooled]

    def client(self, visitor, **options):
        """A copy of the visitor's client, so that signing out does not affect the next request."""
        client = Client(**options)
        client.cookies = deepcopy(self.clients[visitor].cookies)
        return client

    def assert_keeps_secrets(self, visitor, text, where):
        squeezed = "".join(filter(str.isalnum, text))
        for deal in [*self._secret, *[self.daily.deal] * (visitor != "guest")]:
            assert "".join(deal.deck.split()[-8:]) not in squeezed, f"{where} shows a deck"
        is_let_in = self.league.invitation in where or where.startswith("POST /api/v1/returns/")
        if visitor != "guest" and not is_let_in:
            assert self.league.invitation not in text, f"{where} shows an invitation"
        if visitor != "other":
            assert accounts.EMAIL not in text, f"{where} shows an address"
