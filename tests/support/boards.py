"""Crowded boards, and the slow and plain way to read them."""

import random
from datetime import timedelta
from itertools import count, permutations, product

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.signals import visibility_changed
from games.common import days
from games.models import Daily, Run
from games.runs import ranking
from leaderboards.boards.day_board import standings
from leaderboards.models import Among, Ordering
from tests.support.deals import make_daily

_SUITS = ["".join(suits) for suits in permutations("CDHS")]
_numbers = count(1)
_IS_AMONG = {
    Among.EVERYONE: lambda run: True,
    Among.SIGNED_IN: lambda run: not run.player.is_guest,
    Among.VERIFIED: lambda run: run.is_believable,
}


def daily_of(days_ago=0, game="penguin"):
    suits = _SUITS[Daily.objects.filter(game=game).count()]
    return make_daily(game, days.today() - timedelta(days=days_ago), suits)


def make_account(**fields):
    return Player.objects.create(username=f"account-{next(_numbers)}", **fields)


def set_player(player, **fields):
    """Hides or bans, or undoes it."""
    with transaction.atomic():
        Player.objects.filter(pk=player.pk).update(**fields)
        visibility_changed.send(Player, player=player)


def set_void(daily, reason):
    with transaction.atomic():
        Daily.objects.filter(pk=daily.pk).update(void_reason=reason)
        ranking.current().sync(daily.runs.all())


def crowd(daily, size, seed=1):
    """Wins by guests, accounts and hidden players, with many ties and times on bucket edges."""
    chance, now = random.Random(seed), timezone.now()
    names = [f"Player {next(_numbers)}" for _ in range(size)]
    players = Player.objects.bulk_create(
        Player(
            username=name,
            name=name,
            name_key=name,
            is_guest=chance.random() < 0.6,
            is_hidden=chance.random() < 0.1,
        )
        for name in names
    )
    seconds = [30, 31, 59, 60, 61, 300, 1199, 1200, 1201, 1260, 5000, 86_000]
    Run.objects.bulk_create(
        Run(
            player=player,
            daily=daily,
            status=Run.Status.WON,
            timing=Run.Timing.ON_TIME,
            assisted=chance.random() < 0.2,
            is_believable=number % 3 == 0,
            ms=1000 * chance.choice(seconds) + chance.choice([0, 1, 999]),
            moves=chance.randint(80, 83),
            started_at=now,
            finished_at=now + timedelta(microseconds=chance.choice([0, 1, 500_000])),
        )
        for number, player in enumerate(players)
    )
    ranking.current().sync(daily.runs.all())


def assert_every_view_matches_a_plain_sort(daily, step):
    runs = list(ranking.ranked(daily.runs.all()).select_related("player"))
    for order, among in product(Ordering, Among):
        figures = ("ms", "moves") if order == Ordering.TIME else ("moves", "ms")
        key = ("assisted", *figures, "finished_at", "pk")
        listed = sorted(
            (run for run in runs if not run.player.is_hidden and _IS_AMONG[among](run)),
            key=lambda run, key=key: [getattr(run, field) for field in key],
        )
        expected = [(rank, run.key) for rank, run in enumerate(listed, start=1)]
        view = {"game": daily.game, "day": daily.date, "order": order, "among": among, "limit": 7}
        for at in [*range(0, len(listed), step), len(listed) - 1]:
            page = standings(**view, offset=at, viewer=listed[at].player)
            assert page.total == len(listed)
            assert [(e.rank, e.run) for e in page.entries] == expected[at : at + 7]
            assert [(e.rank, e.run) for e in page.around] == expected[max(0, at - 2) : at + 3]
            assert (page.me.rank, page.me.run) == expected[at]
        beyond = standings(**view, offset=len(listed) + 2000)
        assert (beyond.total, beyond.entries) == (len(listed), [])
