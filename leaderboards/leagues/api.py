import datetime
from typing import Annotated

from django.http import HttpRequest
from django.urls import reverse
from ninja import Field, Path, Schema, Status

from accounts import limits
from accounts.models import Player
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from leaderboards.leagues import leagues
from leaderboards.models import League

router = Router(tags=["leagues"])
_FOR_OWNERS = {400: Problem, 403: Problem, 404: Problem}


class LeagueName(Schema):
    name: str


class LeagueSummary(Schema):
    id: str
    name: str
    size: int
    is_owner: bool


class LeagueMember(Schema):
    id: int
    name: str
    joined_at: datetime.datetime
    is_owner: bool
    is_me: bool


class LeagueDetails(LeagueSummary):
    invitation: str = Field(description="The code that lets anyone join.")
    link: str = Field(description="The page that does so.")
    members: list[LeagueMember]


class LeagueInvitation(Schema):
    name: str
    size: int
    league: str | None = Field(description="The league's id, if the caller is a member already.")


@router.get("/leagues", response=list[LeagueSummary])
def own_leagues(request: HttpRequest) -> list[LeagueSummary]:
    """The caller's leagues. For a league's board and table, give `league=` to those routes."""
    return [
        LeagueSummary(id=league.key, name=league.name, size=size, is_owner=is_owner)
        for league, size, is_owner in leagues.overview(current_player(request))
    ]


@router.post("/leagues", response={201: LeagueDetails, 400: Problem, 429: Problem})
def create_league(request: HttpRequest, body: LeagueName) -> Status[LeagueDetails]:
    """Starts a league that the caller owns. Makes a guest if there is none."""
    name = leagues.clean_name(body.name)
    player = player_or_new_guest(request)
    return Status(201, _details(request, player, leagues.create(player=player, name=name)))


@router.get("/leagues/{id}", response={200: LeagueDetails, 404: Problem})
def one_league(request: HttpRequest, id: str) -> LeagueDetails:
    """For its members. To anyone else a league does not exist."""
    return _details(request, *leagues.visit(request, id))


@router.patch("/leagues/{id}", response={200: LeagueDetails, **_FOR_OWNERS})
def rename_league(request: HttpRequest, id: str, body: LeagueName) -> LeagueDetails:
    """For the owner."""
    player, league = leagues.visit(request, id)
    leagues.rename(player=player, league=league, name=body.name)
    return _details(request, player, league)


@router.post("/leagues/{id}/invitation", response={200: LeagueDetails, **_FOR_OWNERS})
def renew_invitation(request: HttpRequest, id: str) -> LeagueDetails:
    """For the owner. The old code stops working."""
    player, league = leagues.visit(request, id)
    leagues.renew_link(player=player, league=league)
    return _details(request, player, league)


@router.delete("/leagues/{id}/members/{member}", response={200: LeagueDetails, **_FOR_OWNERS})
def remove_member(
    request: HttpRequest, id: str, member: Path[Annotated[int, Field(ge=1, lt=2**63)]]
) -> LeagueDetails:
    """For the owner. The member cannot come back by the present invitation."""
    player, league = leagues.visit(request, id)
    leagues.remove(player=player, league=league, member_id=member)
    return _details(request, player, league)


@router.post("/leagues/{id}/leave", response={204: None, 404: Problem})
def leave_league(request: HttpRequest, id: str) -> Status[None]:
    """An owner's league passes to its longest-standing member. The last to leave ends it."""
    player, league = leagues.visit(request, id)
    leagues.leave(player=player, league=league)
    return Status(204, None)


@router.get("/invitations/{code}", response={200: LeagueInvitation, 404: Problem, 429: Problem})
def read_invitation(request: HttpRequest, code: str) -> LeagueInvitation:
    """What an invitation is to. It joins nothing."""
    league = leagues.invited_to(invitation=code, address=limits.address_of(request))
    members = [member.player for member in leagues.members_of(league)]
    key = league.key if current_player(request) in members else None
    return LeagueInvitation(name=league.name, size=len(members), league=key)


@router.post(
    "/invitations/{code}", response={200: LeagueDetails, 400: Problem, 404: Problem, 429: Problem}
)
def accept_invitation(request: HttpRequest, code: str) -> LeagueDetails:
    """Joins the league. Makes a guest if there is none."""
    league = leagues.invited_to(invitation=code, address=limits.address_of(request))
    player = player_or_new_guest(request)
    leagues.join(player=player, league=league)
    return _details(request, player, league)


def _details(request: HttpRequest, player: Player, league: League) -> LeagueDetails:
    members = [
        LeagueMember(
            id=member.pk,
            name=member.player.name,
            joined_at=member.joined_at,
            is_owner=seniority == 0,
            is_me=member.player == player,
        )
        for seniority, member in enumerate(leagues.members_of(league))
    ]
    return LeagueDetails(
        id=league.key,
        name=league.name,
        size=len(members),
        is_owner=any(member.is_owner and member.is_me for member in members),
        invitation=league.invitation,
        link=request.build_absolute_uri(reverse("invitation", args=[league.invitation])),
        members=members,
    )
