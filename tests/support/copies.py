"""Surveyed dailies, and people who win them by their own line or another's."""

from functools import cache
from itertools import islice
from random import Random

from django.test import Client

from games.copies import events, independent
from games.models.copying import Survey
from tests.support.deals import KNOWN, deciding_line, make_daily, start_run
from tests.support.disguises import disguised
from tests.support.ended_runs import end_run
from tests.support.positions import dealt

# Enough for any machine, so that the count alone decides which games are played.
_SECONDS = 600


@cache
def bot_wins(game, seed, count):
    return list(islice(independent.bot_wins(dealt(game, KNOWN[game][0]), seed, _SECONDS), count))


def surveyed_daily(game="freecell"):
    daily = make_daily(game)
    wins = [events.of_line(daily.deal.opening(), win) for win in bot_wins(game, "survey", 48)]
    Survey.objects.create(deal=daily.deal, wins=wins)
    return daily


def disguise(daily, line=None, seed=0):
    return disguised(daily.deal.opening(), line or daily.deal.proof.split(), Random(seed))


def win_by(daily, line=None, player=None, run=None):
    """Plays a winning line, by default the solver's, at an easy and uneven pace."""
    deal = daily.deal
    steps = deciding_line(deal.game, deal.deck, line or deal.proof.split())
    times = [3000 * n + 900 * (n % 3) for n in range(1, len(steps) + 1)]
    return end_run(run or start_run(daily, player), steps, times)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def quitter(daily, moves=()):
    """The browser of a guest who has given up, with their `run`."""
    run = end_run(start_run(daily), list(moves))
    client = browser_of(run.player)
    client.run = run
    return client


def show_solution(daily):
    answer = quitter(daily).get(f"/api/v1/dailies/{daily.game}/{daily.date}/solution")
    return answer.json()["steps"]


def entries(daily, **query):
    address = f"/api/v1/leaderboards/{daily.game}/{daily.date}"
    return Client().get(address, query).json()["entries"]
