"""Weekly and monthly tables.

A win scores one point, and one more for each player that it beat among the first hundred of its
board. Each board keeps its first hundred, so a table costs the same however big the boards are.
In a league, every member counts.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from django.conf import settings
from pydantic import BaseModel, Field

from accounts.models import Player
from leaderboards.boards.periods import Period
from leaderboards.leagues import leagues, roster
from leaderboards.models import SORT_KEYS, Board, League, Ordering


class Score(BaseModel):
    rank: int = Field(description="Players with equal points and first places share a rank.")
    name: str
    points: int
    firsts: int = Field(description="First places, which break a tie.")
    placings: int = Field(description="The wins that scored.")
    is_me: bool


class PointsTable(BaseModel):
    first_day: date
    last_day: date
    total: int
    entries: list[Score]
    me: Score | None = None
    my_position: int | None = Field(
        default=None, description="Where `me` is among all the entries, from 1."
    )


def table(
    *,
    period: Period,
    game: str | None = None,
    league: League | None = None,
    limit: int,
    offset: int = 0,
    viewer: Player | None = None,
) -> PointsTable:
    """For one variant or all, from the public boards or from a league's own."""
    games = [game] if game else settings.GAMES
    boards = Board.objects.filter(
        daily__date__range=(period.first, period.last), daily__game__in=games
    )
    if league:
        in_order = leagues.results_of(league).filter(board__in=boards)
        rows = in_order.order_by(*SORT_KEYS[Ordering.TIME]).values_list("board", "player")
        placings = _by_board(rows)
    else:
        lists = boards.order_by("pk").values_list("leaders", flat=True)
        placings = [list(map(int, leaders.split())) for leaders in lists]
    points, firsts, scored = _add_up(placings)

    def merit(player: int) -> tuple[int, int]:
        return -points[player], -firsts[player]

    # Sorting by `merit` is much slower, and a month can have 40,000 who score.
    order = [player for player, _ in firsts.most_common()] + sorted(points.keys() - firsts.keys())
    order.sort(key=points.__getitem__, reverse=True)
    shown = order[offset : offset + limit]
    me = viewer.pk if viewer and viewer.pk in points else None
    players = Player.objects.filter(pk__in=[*shown, me or 0])
    names = roster.names_in(league) if league else dict(players.values_list("pk", "name"))

    def score(player: int) -> Score:
        return Score(
            rank=bisect_left(order, merit(player), key=merit) + 1,
            name=names.get(player, ""),  # deleted since the boards were read
            points=points[player],
            firsts=firsts[player],
            placings=scored[player],
            is_me=player == me,
        )

    return PointsTable(
        first_day=period.first,
        last_day=period.last,
        total=len(order),
        entries=[score(player) for player in shown],
        me=score(me) if me else None,
        my_position=order.index(me) + 1 if me else None,
    )


def _by_board(rows: Iterable[tuple[int, int]]) -> list[list[int]]:
    players = defaultdict(list)
    for board, player in rows:
        players[board].append(player)
    return [list(dict.fromkeys(each)) for each in players.values()]


def _add_up(placings: list[list[int]]) -> tuple[dict[int, int], Counter[int], Counter[int]]:
    points: dict[int, int] = {}
    scored: Counter[int] = Counter()
    for players in placings:
        # A merge can leave a player twice on a closed board. The better place comes last here.
        earned = {player: n for n, player in enumerate(reversed(players), start=1)}
        for player, gain in earned.items():
            points[player] = points.get(player, 0) + gain
        scored.update(earned.keys())
    return points, Counter(players[0] for players in placings if players), scored
