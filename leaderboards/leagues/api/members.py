"""The routes that name, promote and remove a member, and give a guest's place back."""

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from ninja import Path, Status

from accounts import limits
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from leaderboards.leagues import leagues, returning
from leaderboards.leagues.api.schemas import (
    REFUSALS,
    LeagueDetails,
    MadeReturnLink,
    MemberChange,
    MemberId,
    OfferedPlace,
    details,
)
from leaderboards.models import ReturnLink, Role

router = Router(tags=["leagues"])


@router.patch("/leagues/{id}/members/{member}", response={200: LeagueDetails, **REFUSALS})
def change_member(
    request: HttpRequest, id: str, member: Path[MemberId], body: MemberChange
) -> LeagueDetails:
    """A member sets their own name, and an organiser anyone's. The owner sets roles.

    The role `owner` hands the league over. An organiser may make themself a `member`.
    """
    player, league = leagues.visit(request, id)
    with transaction.atomic():
        if body.name is not None:
            leagues.rename_member(player=player, league=league, member_id=member, name=body.name)
        if body.role is not None:
            role = Role[body.role.upper()]
            leagues.set_role(player=player, league=league, member_id=member, role=role)
    return details(request, player, league)


@router.delete("/leagues/{id}/members/{member}", response={200: LeagueDetails, **REFUSALS})
def remove_member(request: HttpRequest, id: str, member: Path[MemberId]) -> LeagueDetails:
    """For organisers. The member cannot come back by the present invitation.

    Only the owner can remove an organiser.
    """
    player, league = leagues.visit(request, id)
    leagues.remove(player=player, league=league, member_id=member)
    return details(request, player, league)


@router.post("/leagues/{id}/members/{member}/return", response={201: MadeReturnLink, **REFUSALS})
def make_return_link(
    request: HttpRequest, id: str, member: Path[MemberId]
) -> Status[MadeReturnLink]:
    """For organisers. The code moves a guest's membership to whoever uses it, once."""
    player, league = leagues.visit(request, id)
    made = returning.make_link(player=player, league=league, member_id=member)
    link = request.build_absolute_uri(reverse("league_return", args=[made.code]))
    return Status(201, MadeReturnLink(code=made.code, link=link, expires_at=made.expires_at))


@router.delete("/leagues/{id}/members/{member}/return", response={204: None, **REFUSALS})
def cancel_return_link(request: HttpRequest, id: str, member: Path[MemberId]) -> Status[None]:
    """For organisers."""
    player, league = leagues.visit(request, id)
    returning.cancel_link(player=player, league=league, member_id=member)
    return Status(204, None)


@router.get("/returns/{code}", response={200: OfferedPlace, 404: Problem, 429: Problem})
def read_return_link(request: HttpRequest, code: str) -> OfferedPlace:
    """Whose place a code gives. It changes nothing."""
    member = _link(request, code).member
    return OfferedPlace(name=member.league.name, member_name=member.shown_name)


@router.post(
    "/returns/{code}", response={200: LeagueDetails, 400: Problem, 404: Problem, 429: Problem}
)
def take_place_back(request: HttpRequest, code: str) -> LeagueDetails:
    """Gives the caller the membership, and nothing else of its player's.

    Makes a guest if there is none.
    """
    link = _link(request, code)
    player = player_or_new_guest(request)
    returning.use(player=player, link=link)
    return details(request, player, link.member.league)


def _link(request: HttpRequest, code: str) -> ReturnLink:
    address = limits.address_of(request)
    return returning.find(code=code, address=address, viewer=current_player(request))
