"""The routes of a league's seasons, and the list of its tournaments."""

import datetime

from django.http import HttpRequest
from ninja import Field, Query, Schema, Status

from accounts.security import Problem, Router
from leaderboards.leagues import hosting, leagues, season_table, seasons
from leaderboards.leagues.api.schemas import REFUSALS
from leaderboards.leagues.season_table import SeasonTable
from leaderboards.leagues.seasons import SeasonPlan
from leaderboards.models import Season

router = Router(tags=["leagues"])


class Slice(Schema):
    limit: int = Field(100, ge=1, le=leagues.MOST_MEMBERS)
    offset: int = Field(0, ge=0, le=1_000_000, description="How many to skip.")


class SeasonSummary(SeasonPlan):
    id: str
    is_frozen: bool
    champions: list[str | None] = Field(description="Null for a deleted or banned player.")


class SeasonDetails(SeasonSummary):
    table: SeasonTable


class HostedTournament(Schema):
    id: str
    name: str
    starts_at: datetime.datetime
    winners: list[str]


class HostedTournaments(Schema):
    coming: list[HostedTournament] = Field(description="Under way or to come, the first first.")
    past: list[HostedTournament] = Field(description="The latest first.")


@router.get("/leagues/{id}/seasons", response={200: list[SeasonSummary], 404: Problem})
def league_seasons(request: HttpRequest, id: str) -> list[SeasonSummary]:
    """The latest first."""
    _, league = leagues.visit(request, id)
    return _summaries(*league.seasons.order_by("-first_day"))


@router.post("/leagues/{id}/seasons", response={201: SeasonSummary, **REFUSALS})
def create_season(request: HttpRequest, id: str, body: SeasonPlan) -> Status[SeasonSummary]:
    """For organisers. A league's seasons cannot overlap."""
    player, league = leagues.visit(request, id)
    return Status(201, _summaries(seasons.create(player=player, league=league, plan=body))[0])


@router.get("/leagues/{id}/seasons/{season}", response={200: SeasonDetails, 404: Problem})
def one_season(request: HttpRequest, id: str, season: str, query: Query[Slice]) -> SeasonDetails:
    """A deal gives 1 point for playing, 1 for winning, and 1 for each member placed below.

    A daily counts only if it is won, and a tournament's rounds add up to one result.
    """
    player, league = leagues.visit(request, id)
    found = seasons.find(league, season)
    table = season_table.table(found, limit=query.limit, offset=query.offset, viewer=player)
    return SeasonDetails(**dict(_summaries(found)[0]), table=table)


@router.put("/leagues/{id}/seasons/{season}", response={200: SeasonSummary, **REFUSALS})
def change_season(request: HttpRequest, id: str, season: str, body: SeasonPlan) -> SeasonSummary:
    """For organisers. Once a season is over, only its name can change."""
    player, league = leagues.visit(request, id)
    return _summaries(seasons.change(player=player, league=league, key=season, plan=body))[0]


@router.delete("/leagues/{id}/seasons/{season}", response={204: None, **REFUSALS})
def delete_season(request: HttpRequest, id: str, season: str) -> Status[None]:
    """For organisers, or for the owner once the season is frozen."""
    player, league = leagues.visit(request, id)
    seasons.delete(player=player, league=league, key=season)
    return Status(204, None)


@router.get("/leagues/{id}/tournaments", response={200: HostedTournaments, 404: Problem})
def league_tournaments(request: HttpRequest, id: str, query: Query[Slice]) -> HostedTournaments:
    """To add one, give the league's id as `club` to `POST tournaments`. `offset` is for `past`."""
    _, league = leagues.visit(request, id)
    past = hosting.past(league)[query.offset : query.offset + query.limit]
    coming, ended = (
        [
            HostedTournament(
                id=each.key,
                name=each.title,
                starts_at=each.starts_at,
                winners=[entrant.shown_name for entrant in getattr(each, "winners", [])],
            )
            for each in tournaments
        ]
        for tournaments in (hosting.coming(league)[: query.limit], past)
    )
    return HostedTournaments(coming=coming, past=ended)


def _summaries(*chosen: Season) -> list[SeasonSummary]:
    return [
        SeasonSummary(
            **dict(seasons.plan_of(season)),
            id=season.key,
            is_frozen=season.frozen_at is not None,
            champions=champions,
        )
        for season, champions in season_table.with_champions(chosen)
    ]
