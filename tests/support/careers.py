"""Many days of dailies, and what a player did on them."""

from datetime import timedelta
from itertools import permutations

from accounts.players import GUEST_KEY, create_guest
from games.common import days
from games.models import Daily, Run
from games.runs import ranking
from tests.support.deals import make_daily

_WON = {"status": "won", "timing": "on_time", "moves": 90}
_RUNS = {
    "W": _WON,
    "V": _WON,
    "L": _WON | {"timing": "late"},
    "A": _WON | {"timing": "archive"},
    "H": _WON | {"review": "held"},
    "S": _WON | {"is_spare": True},
    "g": {"status": "given_up", "timing": "on_time"},
}


def as_guest(client):
    """Makes Django's test client a new guest's browser."""
    guest, session = create_guest(), client.session
    session[GUEST_KEY] = guest.pk
    session.save()
    return guest


class Calendar:
    """Has deals for 24 days of each variant in which colour plays no part."""

    def __init__(self):
        self._suits = {}

    def daily(self, game, ago=0):
        day = days.today() - timedelta(days=ago)
        if daily := Daily.objects.filter(game=game, date=day).first():
            return daily
        suits = self._suits.setdefault(game, permutations("CDHS"))
        return make_daily(game, day, "".join(next(suits)))

    def live(self, player, game, history, ms=60_000):
        """A letter a day, ending today. Returns the runs.

        W is a win: L a late one, A from the archive, H held, S spare, V on a voided day.
        g is given up, a dot is not played, v is voided and not played, a space had no deal.
        """
        runs = []
        for ago, letter in reversed(list(enumerate(reversed(history)))):
            if letter == " ":
                continue
            daily = self.daily(game, ago)
            if letter in "vV":
                Daily.objects.filter(pk=daily.pk).update(void_reason="The deal leaked.")
            if letter in _RUNS:
                start = days.ends_at(daily.date) - timedelta(hours=23)
                end = start + timedelta(milliseconds=ms)
                times = {"ms": ms, "started_at": start, "finished_at": end}
                runs.append(Run.objects.create(player=player, daily=daily, **times | _RUNS[letter]))
        ranking.current().sync(Run.objects.filter(pk__in=[run.pk for run in runs]))
        return runs
