"""Reads a season's table, running or frozen, and a league's past champions."""

from collections import defaultdict
from collections.abc import Iterable

from pydantic import BaseModel, Field

from accounts.models import Player
from leaderboards.leagues import season_points
from leaderboards.models import Season, SeasonPlace


class SeasonEntry(BaseModel):
    rank: int = Field(description="Members with equal points share a rank.")
    name: str | None = Field(description="Null for a player who has since been deleted or banned.")
    points: int
    results: int = Field(description="The dailies and tournaments that counted.")
    is_me: bool


class SeasonTable(BaseModel):
    total: int
    entries: list[SeasonEntry]
    me: SeasonEntry | None
    my_position: int | None = Field(description="Where `me` is among all the entries, from 1.")


def table(season: Season, *, limit: int, offset: int = 0, viewer: Player | None) -> SeasonTable:
    if season.frozen_at:
        places = list(season.places.order_by("place", "pk"))
        banned = _banned(places)
    else:
        places, banned = season_points.count(season), set()
    own = next((at for at, row in enumerate(places) if viewer and row.player_id == viewer.pk), None)

    def entry(at: int) -> SeasonEntry:
        row = places[at]
        name = _name(row, banned)
        return SeasonEntry(
            rank=row.place, name=name, points=row.points, results=row.results, is_me=at == own
        )

    return SeasonTable(
        total=len(places),
        entries=[entry(at) for at in range(len(places))[offset : offset + limit]],
        me=None if own is None else entry(own),
        my_position=None if own is None else own + 1,
    )


def with_champions(seasons: Iterable[Season]) -> list[tuple[Season, list[str | None]]]:
    """Each season with those who won it. It has none until it is frozen."""
    seasons = list(seasons)
    firsts = list(SeasonPlace.objects.filter(season__in=seasons, place=1).order_by("pk"))
    banned, champions = _banned(firsts), defaultdict(list)
    for row in firsts:
        champions[row.season_id].append(_name(row, banned))
    return [(season, champions[season.pk]) for season in seasons]


def _banned(places: list[SeasonPlace]) -> set[int]:
    players = Player.objects.filter(pk__in=[row.player_id for row in places if row.player_id])
    return set(players.filter(is_banned=True).values_list("pk", flat=True))


def _name(row: SeasonPlace, banned: set[int]) -> str | None:
    return None if row.player_id is None or row.player_id in banned else row.name
