"""What the routes of leagues and members take and give."""

import datetime
from typing import Annotated, Literal

from django.http import HttpRequest
from django.urls import reverse
from ninja import Field, Schema

from accounts.models import Player
from accounts.security import Problem
from leaderboards.leagues import leagues
from leaderboards.models import League, Role

REFUSALS = {400: Problem, 403: Problem, 404: Problem, 429: Problem}

MemberId = Annotated[int, Field(ge=1, lt=2**63)]
RoleName = Literal["member", "organiser", "owner"]


class LeagueName(Schema):
    name: str


class NewLeague(LeagueName):
    member_name: str = Field("", description="What the caller is called there, if not as usual.")


class Joining(Schema):
    name: str = Field("", description="What the caller is called there, if not as usual.")


class LeagueSummary(Schema):
    id: str
    name: str
    size: int
    is_owner: bool
    is_closed: bool = Field(default=False, description="By a moderator. It can then only be left.")


class LeagueMember(Schema):
    id: int
    name: str = Field(description="What they are called in this league.")
    joined_at: datetime.datetime
    is_owner: bool
    is_organiser: bool = Field(description="True of the owner too.")
    is_me: bool


class LeagueDetails(LeagueSummary):
    is_organiser: bool
    invitation: str = Field(description="The code that lets anyone join.")
    link: str = Field(description="The page that does so.")
    members: list[LeagueMember]


class LeagueVersion(Schema):
    version: int


class LeagueInvitation(Schema):
    name: str
    size: int
    league: str | None = Field(description="The league's id, if the caller is a member already.")


class MemberChange(Schema):
    name: str | None = Field(None, description="Empty for the player's own name.")
    role: RoleName | None = None


class MadeReturnLink(Schema):
    code: str
    link: str = Field(description="The page that uses the code.")
    expires_at: datetime.datetime


class OfferedPlace(Schema):
    name: str = Field(description="The league's.")
    member_name: str


def details(request: HttpRequest, player: Player, league: League) -> LeagueDetails:
    members = [
        LeagueMember(
            id=member.pk,
            name=member.shown_name,
            joined_at=member.joined_at,
            is_owner=rank == 0,
            is_organiser=rank == 0 or member.role > Role.MEMBER,
            is_me=member.player == player,
        )
        for rank, member in enumerate(leagues.members_of(league))
    ]
    return LeagueDetails(
        id=league.key,
        name=league.name,
        size=len(members),
        is_owner=any(member.is_owner and member.is_me for member in members),
        is_organiser=any(member.is_organiser and member.is_me for member in members),
        invitation=league.invitation,
        link=request.build_absolute_uri(reverse("invitation", args=[league.invitation])),
        members=members,
    )
