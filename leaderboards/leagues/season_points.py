"""Counts a season's points.

A deal is scored as a tournament's round is, but among the members. A daily counts only if it is
won. A tournament's rounds add up to one result.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q, QuerySet

from games.common import days
from games.models.tournament import Entrant, Score, Tournament
from games.tournaments.scoring import points_for
from leaderboards.leagues import roster
from leaderboards.models import (
    SORT_KEYS,
    Board,
    CarriedResult,
    Ordering,
    Result,
    Season,
    SeasonPlace,
)

_REMEMBERED_SEASONS = 64


class _Ranked(NamedTuple):
    """The members who have won a daily, the fastest first, as of a version of its board."""

    version: int
    players: tuple[int, ...]


def count(season: Season) -> list[SeasonPlace]:
    """The present members who have scored, in the table's order. The rows are not saved."""
    names = roster.names_in(season.league)
    results: dict[int, list[int]] = defaultdict(list)
    if season.counts != Season.Counts.TOURNAMENTS:
        for winners in _dailies(season, frozenset(names)):
            for below, player in enumerate(reversed(winners)):
                results[player].append(points_for(below=below, is_win=True))
    if season.counts != Season.Counts.DAILIES:
        for (_, player), points in _tournaments(season, frozenset(names)).items():
            results[player].append(points)

    rows = []
    for player, every in results.items():
        counted = nlargest(season.best, every) if season.best else every
        row = SeasonPlace(player_id=player, name=names[player], points=sum(counted))
        row.season, row.results = season, len(counted)
        rows.append(row)
    rows.sort(key=lambda row: (-row.points, row.name.casefold()))
    places: dict[int, int] = {}
    for position, row in enumerate(rows, start=1):
        row.place = places.setdefault(row.points, position)
    return rows


def tournaments_of(season: Season) -> QuerySet[Tournament]:
    """The league's tournaments that start on one of the season's days, if it counts any."""
    if season.counts == Season.Counts.DAILIES:
        return Tournament.objects.none()
    return Tournament.objects.filter(
        hosting__league=season.league_id,
        is_cancelled=False,
        is_closed=False,
        starts_at__gte=days.ends_at(season.first_day - timedelta(days=1)),
        starts_at__lt=days.ends_at(season.last_day),
    )


def _dailies(season: Season, members: frozenset[int]) -> Iterator[tuple[int, ...]]:
    """Each daily's winners. Only the boards that have changed since the last count are read."""
    span = season.first_day, season.last_day
    boards = Board.objects.filter(
        daily__date__range=span, daily__game__in=season.games or settings.GAMES
    )
    versions = dict(boards.values_list("pk", "version"))
    of_season = _carried(season).filter(run__daily__date__range=span)
    carried = dict(of_season.values_list("run", "member__player"))
    known = _remembered(season.key, members, frozenset(carried.items()))
    stale = {pk for pk, now in versions.items() if pk not in known or known[pk].version != now}
    if stale:
        wins = Result.objects.filter(board__in=stale).order_by(*SORT_KEYS[Ordering.TIME])
        columns = "board", "run", "player"
        found = wins.filter(Q(player__in=members) | Q(run__in=list(carried))).values_list(*columns)
        # A merge can leave a player twice on a board. The better place is the one that stays.
        winners: dict[int, dict[int, None]] = defaultdict(dict)
        for board, run, player in found:
            winners[board].setdefault(carried.get(run, player))
        known |= {pk: _Ranked(versions[pk], tuple(winners[pk])) for pk in stale}
    return (known[pk].players for pk in versions)


@lru_cache(maxsize=_REMEMBERED_SEASONS)
def _remembered(*what_is_counted: object) -> dict[int, _Ranked]:
    """This process's memory of a season's boards. A change of members starts an empty one."""
    return {}


def _tournaments(season: Season, members: frozenset[int]) -> Counter[tuple[int, int]]:
    """The points by tournament and player."""
    carried = dict(_carried(season).exclude(entrant=None).values_list("entrant", "member__player"))
    entrants = Entrant.objects.listed().filter(tournament__in=tournaments_of(season))
    scores = Score.objects.filter(entrant__in=entrants.filter(is_spare=False)).order_by("place")
    if season.games:
        scores = scores.filter(round__game__in=season.games)
    rounds: dict[tuple[int, int], dict[int, tuple[int, bool]]] = defaultdict(dict)
    for tournament, number, entrant, own, place, outcome in scores.values_list(
        "entrant__tournament", "round", "entrant", "entrant__player", "place", "outcome"
    ):
        if place and (player := carried.get(entrant, own)) in members:
            rounds[tournament, number].setdefault(player, (place, outcome == Score.Outcome.WON))

    points: Counter[tuple[int, int]] = Counter()
    for (tournament, _), placed in rounds.items():
        places = [place for place, _ in placed.values()]
        for player, (place, is_win) in placed.items():
            below = len(places) - bisect_right(places, place)
            points[tournament, player] += points_for(below=below, is_win=is_win)
    return points


def _carried(season: Season) -> QuerySet[CarriedResult]:
    return CarriedResult.objects.filter(member__in=roster.active().filter(league=season.league_id))
