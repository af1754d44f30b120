"""The routes that start, read, join and leave a league."""

from django.http import HttpRequest
from ninja import Body, Status

from accounts import limits
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from leaderboards.leagues import leagues, roster
from leaderboards.leagues.api.schemas import (
    REFUSALS,
    Joining,
    LeagueDetails,
    LeagueInvitation,
    LeagueName,
    LeagueSummary,
    LeagueVersion,
    NewLeague,
    details,
)

router = Router(tags=["leagues"])
_WITHOUT_A_NAME = Joining(name="")


@router.get("/leagues", response=list[LeagueSummary])
def own_leagues(request: HttpRequest) -> list[LeagueSummary]:
    """The caller's leagues. For a league's board and table, give `league=` to those routes."""
    return [
        LeagueSummary(
            id=league.key,
            name=league.name,
            size=size,
            is_owner=is_owner,
            is_closed=league.closed_at is not None,
        )
        for league, size, is_owner in leagues.overview(current_player(request))
    ]


@router.post("/leagues", response={201: LeagueDetails, 400: Problem, 429: Problem})
def create_league(request: HttpRequest, body: NewLeague) -> Status[LeagueDetails]:
    """Starts a league that the caller owns. Makes a guest if there is none."""
    name, member_name = leagues.clean_name(body.name), roster.clean_name(body.member_name)
    player = player_or_new_guest(request)
    league = leagues.create(player=player, name=name, member_name=member_name)
    return Status(201, details(request, player, league))


@router.get("/leagues/{id}", response={200: LeagueDetails, 404: Problem})
def one_league(request: HttpRequest, id: str) -> LeagueDetails:
    """For its members. To anyone else a league does not exist."""
    return details(request, *leagues.visit(request, id))


@router.get("/leagues/{id}/version", response={200: LeagueVersion, 404: Problem})
def league_version(request: HttpRequest, id: str) -> LeagueVersion:
    """A number that rises when the league's name, link, members or plans change."""
    return LeagueVersion(version=leagues.visit(request, id)[1].version)


@router.patch("/leagues/{id}", response={200: LeagueDetails, **REFUSALS})
def rename_league(request: HttpRequest, id: str, body: LeagueName) -> LeagueDetails:
    """For organisers."""
    player, league = leagues.visit(request, id)
    leagues.rename(player=player, league=league, name=body.name)
    return details(request, player, league)


@router.post("/leagues/{id}/invitation", response={200: LeagueDetails, **REFUSALS})
def renew_invitation(request: HttpRequest, id: str) -> LeagueDetails:
    """For organisers. The old code stops working."""
    player, league = leagues.visit(request, id)
    leagues.renew_link(player=player, league=league)
    return details(request, player, league)


@router.post("/leagues/{id}/leave", response={204: None, 404: Problem})
def leave_league(request: HttpRequest, id: str) -> Status[None]:
    """An owner's league passes to its longest-standing organiser, or else member.

    The last to leave ends it.
    """
    player, league = leagues.visit(request, id, even_closed=True)
    leagues.leave(player=player, league=league)
    return Status(204, None)


@router.get("/invitations/{code}", response={200: LeagueInvitation, 404: Problem, 429: Problem})
def read_invitation(request: HttpRequest, code: str) -> LeagueInvitation:
    """What an invitation is to. It joins nothing."""
    league = leagues.invited_to(invitation=code, address=limits.address_of(request))
    size = leagues.memberships().filter(league=league).count()
    key = league.key if roster.seat_of(current_player(request), league) else None
    return LeagueInvitation(name=league.name, size=size, league=key)


@router.post(
    "/invitations/{code}", response={200: LeagueDetails, 400: Problem, 404: Problem, 429: Problem}
)
def accept_invitation(
    request: HttpRequest, code: str, body: Body[Joining] = _WITHOUT_A_NAME
) -> LeagueDetails:
    """Joins the league. Makes a guest if there is none."""
    league = leagues.invited_to(invitation=code, address=limits.address_of(request))
    name = roster.clean_name(body.name)
    player = player_or_new_guest(request)
    leagues.join(player=player, league=league, member_name=name)
    return details(request, player, league)
