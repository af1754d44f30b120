"""Reads the standings by medals, at a cost that hardly grows with the number of players."""

from collections import Counter, defaultdict
from datetime import date
from itertools import accumulate

from django.db.models import Exists, OuterRef, Q, QuerySet
from pydantic import BaseModel, Field

from accounts.models import Player
from games.common import days
from leaderboards.boards.periods import Period, Span
from leaderboards.leagues import leagues, roster
from leaderboards.models import League, MedalScore, MedalTable, MedalTally
from leaderboards.seasons import scoring

_ORDER = "-points", "-gold", "player_id"


class Medallist(BaseModel):
    rank: int = Field(description="Players with equal points share a rank.")
    name: str
    points: int
    gold: int
    silver: int
    bronze: int
    wins: int = Field(description="With or without a medal.")
    is_me: bool


class MedalStandings(BaseModel):
    first_day: date
    last_day: date
    total: int = 0
    entries: list[Medallist] = []
    me: Medallist | None = None
    unlisted: Medallist | None = Field(
        default=None, description="If the viewer hides, the place that they would have."
    )


def table(
    *,
    period: Period,
    game: str | None = None,
    league: League | None = None,
    limit: int,
    offset: int = 0,
    viewer: Player | None = None,
) -> MedalStandings:
    """For one variant or all, among everyone or a league's members."""
    scoring.refresh()
    chosen = _table_id(period, game)
    listed = _listed(chosen, league)
    if league:
        levels = sorted(Counter(listed.values_list("points", flat=True)).items(), reverse=True)
    else:
        tallies = MedalTally.objects.filter(table=chosen, players__gt=0)
        levels = list(tallies.order_by("-points").values_list("points", "players"))
    # How many are ahead of each level, and last the total.
    ahead = list(accumulate((players for _, players in levels), initial=0))
    ranks = {points: before + 1 for (points, _), before in zip(levels, ahead, strict=False)}

    shown: list[MedalScore] = []
    if offset < ahead[-1]:
        top = min(points for points, rank in ranks.items() if rank <= offset + 1)
        skipped = offset + 1 - ranks[top]
        shown = list(listed.filter(points__lte=top).order_by(*_ORDER)[skipped : skipped + limit])
    own = _own(chosen, viewer)
    names = _names([*shown, own] if own else shown, league, viewer)

    def entry(score: MedalScore) -> Medallist:
        rank = ranks.get(score.points) or 1 + sum(n for above, n in levels if above > score.points)
        is_me = bool(own and own.player_id == score.player_id)
        return Medallist(**vars(score), rank=rank, name=names[score.player_id], is_me=is_me)

    page = MedalStandings(first_day=period.first, last_day=period.last, total=ahead[-1])
    page.entries = [entry(score) for score in shown if score.player_id in names]
    if own and own.player_id in names:
        if league or own.is_listed:
            page.me = entry(own)
        else:
            page.unlisted = entry(own)
    return page


def position(*, period: Period, game: str | None, league: League | None, player: Player) -> int:
    """Where the player is among all the entries, from 1. It counts rows, so it is asked rarely."""
    chosen = _table_id(period, game)
    if (own := _own(chosen, player)) is None:
        return 1
    level = Q(gold__gt=own.gold) | Q(gold=own.gold, player_id__lt=own.player_id)
    ahead = _listed(chosen, league).filter(points__gte=own.points)
    return 1 + ahead.filter(Q(points__gt=own.points) | level).count()


def league_place(player: Player | None) -> tuple[League, int, int] | None:
    """The player's league with the most wins this month, their place in it, and its size.

    A member without a win shares the last place. A league of one, or with no win, is passed over.
    """
    members = defaultdict(list)
    seats = leagues.memberships().filter(league__in=leagues.leagues_of(player))
    for league, member in seats.values_list("league", "player"):
        members[league].append(member)
    shared = {league: ids for league, ids in members.items() if len(ids) > 1}
    if player is None or not shared:
        return None
    scoring.refresh()
    month = _table_id(Period.around(days.today(), Span.MONTH), None)
    scores = MedalScore.objects.filter(table=month, player_id__in=set().union(*shared.values()))
    rows = list(scores.values_list("player_id", "points", "wins"))
    points, wins = (Counter({row[0]: row[column] for row in rows}) for column in (1, 2))
    activity = {league: sum(wins[member] for member in ids) for league, ids in shared.items()}
    busiest = max(activity, key=activity.__getitem__)
    found = League.objects.filter(pk=busiest).first() if activity[busiest] else None
    place = 1 + sum(points[member] > points[player.pk] for member in shared[busiest])
    return (found, place, len(shared[busiest])) if found else None


def tables_with_players(span: Span, league: League | None) -> QuerySet[MedalTable]:
    """The tables that have someone on them, so that a page links to no empty one."""
    tables = MedalTable.objects.filter(span=span)
    if league:
        scores = MedalScore.objects.filter(player_id__in=_members(league))
        return tables.filter(Exists(scores.filter(table=OuterRef("pk"))))
    return tables.filter(Exists(MedalTally.objects.filter(table=OuterRef("pk"), players__gt=0)))


def games_scored(period: Period, league: League | None) -> set[str]:
    tables = tables_with_players(period.span, league).filter(first_day=period.first)
    return set(tables.values_list("game", flat=True))


def leagues_that_scored(period: Period, game: str | None, player: Player | None) -> set[int]:
    """Those of the player's leagues that have someone on the table."""
    if player is None:
        return set()
    scores = MedalScore.objects.filter(table=_table_id(period, game), player_id=OuterRef("player"))
    seats = leagues.memberships().filter(Exists(scores), league__in=leagues.leagues_of(player))
    return set(seats.values_list("league", flat=True))


def _table_id(period: Period, game: str | None) -> int:
    """0 if nobody has ever scored there."""
    tables = MedalTable.objects.filter(span=period.span, first_day=period.first)
    return tables.filter(game=game or scoring.ALL_GAMES).values_list("pk", flat=True).first() or 0


def _members(league: League) -> list[int]:
    return list(leagues.memberships().filter(league=league).values_list("player", flat=True))


def _listed(table_id: int, league: League | None) -> QuerySet[MedalScore]:
    scores = MedalScore.objects.filter(table=table_id)
    return scores.filter(Q(player_id__in=_members(league)) if league else Q(is_listed=True))


def _own(table_id: int, player: Player | None) -> MedalScore | None:
    scores = MedalScore.objects.filter(table=table_id)
    return scores.filter(player_id=player.pk).first() if player else None


def _names(
    scores: list[MedalScore], league: League | None, viewer: Player | None
) -> dict[int, str]:
    """Leaves out those who have just hidden or gone, as their scores may not be counted yet."""
    if league:
        return roster.names_in(league)
    players = Player.objects.filter(pk__in=[score.player_id for score in scores], is_banned=False)
    players = players.filter(Q(is_hidden=False) | Q(pk=viewer.pk if viewer else None))
    return dict(players.values_list("pk", "name"))
