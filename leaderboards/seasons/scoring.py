"""Keeps each player's medals added up, for every week and month, by variant and for all.

A change to a board only notes whose scores it affects, so a win never waits for a table that all
the boards share. The noted scores are then counted anew from the results: before a table is read,
and in the background.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Set
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.db import OperationalError, connection, transaction

from accounts import batches
from games.medals.times import MEDALS
from games.models import Daily
from leaderboards.boards.periods import Period, Span
from leaderboards.models import MedalScore, MedalTable, Result, StaleScore

POINTS = {"gold": 4, "silver": 3, "bronze": 2, "other": 1}
NOTES_AT_ONCE = 100
ALL_GAMES = ""

_LOCK_KEY = 7_001
_ADD_TO_TALLY = """
    INSERT INTO leaderboards_medaltally AS tally (table_id, points, players) VALUES (%s, %s, %s)
    ON CONFLICT (table_id, points) DO UPDATE SET players = tally.players + excluded.players
"""


class Figures(NamedTuple):
    points: int
    gold: int
    silver: int
    bronze: int
    wins: int
    is_listed: bool


_INSERT_SCORE = f"""
    INSERT INTO leaderboards_medalscore (table_id, player_id, {", ".join(Figures._fields)})
    VALUES (%s, %s{", %s" * len(Figures._fields)})
"""


def refresh() -> None:
    """Counts the latest changes, which are nearly always all of them."""
    if StaleScore.objects.exists():
        # While the database takes no writes, the tables are read as they stand.
        with suppress(OperationalError):
            _count_noted(NOTES_AT_ONCE)


def catch_up() -> None:
    """Counts all changes, however many, in short transactions."""
    if StaleScore.objects.exists():
        batches.repeat(_count_noted, NOTES_AT_ONCE)


def count(period: Period, players: Collection[int]) -> dict[tuple[str, int], Figures]:
    """What these players' scores should be, by variant and player."""
    times = (f"deal__medal_times__{medal}" for medal in MEDALS)
    dailies = Daily.objects.filter(date__range=(period.first, period.last))
    boards = {pk: facts for pk, *facts in dailies.values_list("pk", "game", *times)}
    # A range is one step in the index for each player, where a list is one for each board too.
    first, last = min(boards, default=0), max(boards, default=0)
    results = Result.objects.filter(player__in=players, board__gte=first, board__lte=last)
    rows = results.values_list("assisted", "ms", "player", "board", "everyone")
    hauls: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    counted, hidden = set(), set()
    for assisted, ms, player, board, is_public in sorted(rows):
        # A merge can leave a player twice on a closed board. The better win comes first.
        if board not in boards or (player, board) in counted:
            continue
        counted.add((player, board))
        game, *limits = boards[board]
        met = (medal for medal, most in zip(MEDALS, limits, strict=True) if most and ms <= most)
        earned = "other" if assisted else next(met, "other")
        hauls[game, player][earned] += 1
        hauls[ALL_GAMES, player][earned] += 1
        if not is_public:
            hidden.add(player)
    return {key: _figures(haul, key[1] not in hidden) for key, haul in hauls.items()}


def _figures(haul: Counter[str], is_listed: bool) -> Figures:
    points = sum(POINTS[earned] * wins for earned, wins in haul.items())
    return Figures(points, haul["gold"], haul["silver"], haul["bronze"], haul.total(), is_listed)


@transaction.atomic
def _count_noted(most: int) -> bool:
    if not _take_turn():
        return False
    notes = list(StaleScore.objects.order_by("-pk").values_list("pk", "player_id", "date")[:most])
    for period, players in _by_period({(player, day) for _, player, day in notes}).items():
        _store(period, players)
    StaleScore.objects.filter(pk__in=[pk for pk, _, _ in notes]).delete()
    return len(notes) == most


def _take_turn() -> bool:
    """One process counts at a time, and the others do not wait. SQLite has one writer anyway."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_LOCK_KEY])
        return bool(cursor.fetchone()[0])


def _by_period(notes: Set[tuple[int, date]]) -> dict[Period, set[int]]:
    players = defaultdict(set)
    for player, day in notes:
        for span in Span:
            players[Period.around(day, span)].add(player)
    return players


def _store(period: Period, players: Set[int]) -> None:
    counted = count(period, players)
    tables = _tables(period, {game for game, _ in counted})
    wanted = {(tables[game], player): figures for (game, player), figures in counted.items()}
    stored = MedalScore.objects.filter(table__in=tables.values(), player_id__in=players)
    outdated = []
    moved: Counter[tuple[int, int]] = Counter()
    for pk, table, player, *row in stored.values_list("pk", "table", "player_id", *Figures._fields):
        if wanted.get((table, player)) == (old := Figures(*row)):
            del wanted[table, player]
        else:
            outdated.append(pk)
            moved[table, old.points] -= old.is_listed
    for (table, _), new in wanted.items():
        moved[table, new.points] += new.is_listed
    MedalScore.objects.filter(pk__in=outdated).delete()
    with connection.cursor() as cursor:
        cursor.executemany(_INSERT_SCORE, [(*key, *new) for key, new in wanted.items()])
        cursor.executemany(_ADD_TO_TALLY, [(*key, step) for key, step in moved.items() if step])


def _tables(period: Period, games: Set[str]) -> dict[str, int]:
    """The ids of the period's tables by variant. Those that `games` lack are made."""
    which = {"span": period.span, "first_day": period.first}
    tables = dict(MedalTable.objects.filter(**which).values_list("game", "pk"))
    for game in sorted(games - tables.keys()):
        tables[game] = MedalTable.objects.create(**which, game=game).pk
    return tables
