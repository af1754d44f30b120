"""Players in a room, through the API of the test's own process."""

from datetime import timedelta
from itertools import permutations

from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.players import GUEST_KEY
from games.health import status
from games.models import Run
from games.races import deals, rooms
from games.runs import ending, store
from games.runs.referee import Referee
from tests.support.deals import deciding_line, make_deal

GAME = "golf"
LINE = deciding_line(GAME)
# The first order is the known daily's.
SUIT_ORDERS = ["".join(order) for order in permutations("CDHS")][1:]


def stock_pool(races):
    count = races + deals.KEPT_FOR_DAILIES
    return [make_deal(GAME, suits) for suits in SUIT_ORDERS[:count]]


def stock_site(races):
    """A web process with no worker gives the coming days deals from the same pool."""
    stock_pool(races + status.LOW_RESERVE_DAYS + 1)


class Member:
    def __init__(self, key=None):
        """Joins the room, or makes one."""
        self.client, self.key = Client(), key
        if key:
            self.joined = self.ask("post", "/seat")
        else:
            self.key = self.make_room().json()["id"]

    @property
    def player(self):
        return Player.objects.get(pk=self.client.session[GUEST_KEY])

    @property
    def run(self):
        return Run.objects.filter(player=self.player).latest("pk")

    def ask(self, method, path="", **body):
        url = f"/api/v1/rooms/{self.key}{path}"
        return getattr(self.client, method)(url, body, content_type="application/json")

    def make_room(self):
        return self.client.post("/api/v1/rooms", {"game": GAME}, "application/json")

    def view(self):
        return self.ask("get").json()

    def standings(self):
        return [(racer["status"], racer["place"]) for racer in self.view()["race"]["racers"]]

    def play(self, moves):
        referee = Referee(self.run)
        for seq, move in enumerate(moves, start=referee.seq + 1):
            referee.judge(seq, move, timezone.now().timestamp())
        append = referee.take_unsaved()
        assert ending.append_and_end(append) if append.ending else store.append_all([append])


def gather(count):
    host = Member()
    return [host, *(Member(host.key) for _ in range(count - 1))]


def wait(time_machine, seconds, staying):
    """Lets time pass with the sockets of those who are `staying` open."""
    time_machine.shift(timedelta(seconds=seconds))
    for member in staying:
        rooms.arrive(key=member.key, player_id=member.player.pk)


def race_of(count, time_machine, races=1):
    """Members whose countdown has just ended."""
    stock_pool(races)
    members = gather(count)
    assert members[0].ask("post", "/race").status_code == 200
    wait(time_machine, 5, members)
    return members
