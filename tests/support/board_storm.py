"""Changes boards and leagues from several threads at once. It runs in a site's own shell."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier

from django.core.exceptions import ValidationError
from django.db import connection, transaction

from accounts.guests.merging import merge
from accounts.models import Player
from accounts.players import create_guest
from leaderboards.boards import points, ranks, recount
from leaderboards.boards.histogram import histogram
from leaderboards.boards.periods import Period, Span
from leaderboards.leagues import leagues
from leaderboards.models import League, Result
from tests.support import boards
from tests.support.deals import make_result, start_run, win_run

_ROUNDS = 8


def at_once(*actions):
    barrier = Barrier(len(actions))

    def act(action):
        barrier.wait()
        try:
            action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        list(threads.map(act, actions))


def storm():
    daily, other = boards.daily_of(), boards.daily_of(game="golf")
    boards.crowd(daily, 1300)
    for number in range(_ROUNDS):
        _one_round(daily, other, reason="" if number % 2 else "A fault")
        assert not (faults := recount.differences()), faults
    boards.assert_every_view_matches_a_plain_sort(daily, step=260)

    leader = ranks.leaders([daily.pk])[daily.pk]
    assert sum(bar.count for bar in histogram(game=daily.game, day=daily.date)) == leader.total
    table = points.table(period=Period.around(daily.date, Span.WEEK), game=daily.game, limit=1)
    assert (table.entries[0].name, table.entries[0].points) == (leader.name, 100)
    _race_for_the_last_seat(daily)


def _one_round(daily, other, reason):
    banned, hidden, doomed, guest = (create_guest() for _ in range(4))
    account = boards.make_account()
    for player in (doomed, guest, account):
        make_result(daily, 45_000, player=player)
    ghost = Player.objects.get(pk=doomed.pk)
    winning = [start_run(daily, banned), start_run(daily, hidden), start_run(other)]
    at_once(
        *(partial(win_run, run) for run in winning),
        partial(boards.set_player, banned, is_banned=True),
        partial(boards.set_player, hidden, is_hidden=True),
        partial(boards.set_void, other, reason),
        partial(merge, guest=guest, into=account),
        transaction.atomic(doomed.delete),
        transaction.atomic(ghost.delete),
    )
    assert Result.objects.filter(player=account).count() == 1


def _race_for_the_last_seat(daily):
    leagues.MOST_MEMBERS = 100
    league = leagues.create(player=create_guest(), name="Full")
    crowd = list(Player.objects.filter(name__startswith="Player ")[: leagues.MOST_MEMBERS + 2])

    def try_to_join(player):
        with suppress(ValidationError):
            leagues.join(player=player, league=league)

    for player in crowd[4:]:
        try_to_join(player)
    at_once(*(partial(try_to_join, player) for player in crowd[:4]))
    assert [size for _, size, _ in leagues.overview(crowd[-1])] == [leagues.MOST_MEMBERS]
    assert leagues.wins_by_game(league, daily.date) == {daily.game: leagues.MOST_MEMBERS - 1}

    pair = [create_guest(), create_guest()]
    small = leagues.create(player=pair[0], name="Pair")
    leagues.join(player=pair[1], league=small)
    at_once(partial(leagues.leave, player=pair[0], league=small), pair[1].delete)
    assert list(League.objects.all()) == [league]
