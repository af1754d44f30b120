"""A league's members, the page of one of them, and the link that gives a guest's place back."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.players import current_player, player_or_new_guest
from frontend.pages.board_filters import PAGE_SIZE, offset_of, paging
from frontend.pages.leagues.common import (
    about,
    answer,
    dead_end,
    for_members,
    page_with_forms,
    reportable,
    shared,
    show,
)
from leaderboards.leagues import leagues, returning, roster
from leaderboards.models import Membership, Role
from leaderboards.profiles.public import is_public

# With fewer members than this, a search is more work than a look.
_SEARCH_FROM = 15
_ROLES = {role.name.lower(): role for role in Role}


@for_members
def members(request: HttpRequest, own: Membership) -> HttpResponse:
    owner, *others = leagues.members_of(own.league)
    everyone = [owner, *sorted(others, key=lambda each: (-each.role, each.shown_name.casefold()))]
    wanted, offset = request.GET.get("q", "").strip(), offset_of(request)
    found = [each for each in everyone if wanted.casefold() in each.shown_name.casefold()]
    shown = found[offset : offset + PAGE_SIZE]
    context = {
        "owner": owner,
        "size": len(everyone),
        "members": shown,
        "reportable": reportable(own, (each.name for each in shown)),
        "wanted": wanted,
        "has_search": wanted or len(everyone) >= _SEARCH_FROM,
        "paging": paging(request, len(found), None),
    }
    return show(request, "leagues/members.html", about(own) | context)


@for_members
def one_member(request: HttpRequest, own: Membership, member_id: int) -> HttpResponse:
    league = own.league
    ranked = leagues.members_of(league)
    member = next((each for each in ranked if each.pk == member_id), None)
    if member is None:
        raise Http404(_("That player is no longer in the club."))
    if isinstance(outcome := answer(request, lambda: _act(request, own, member)), HttpResponse):
        return outcome
    may_manage = roster.may_manage(own, member)
    link = returning.link_for(member) if may_manage else None
    context = {
        "member": member,
        "owner": ranked[0],
        "heir": next(iter(ranked[1:]), None),
        "has_profile": is_public(member.player),
        "may_manage": may_manage,
        "way_back": link,
        **(shared(request, "league_return", link.code) if link else {}),
    }
    return show(request, "leagues/member.html", about(own) | context, outcome)


def _act(request: HttpRequest, own: Membership, member: Membership) -> str:
    """Does what the pressed button says, and returns where to go next."""
    form, player, league = request.POST, own.player, own.league
    if "make_link" in form:
        returning.make_link(player=player, league=league, member_id=member.pk)
        return f"{request.path}#way-back"
    if "cancel_link" in form:
        returning.cancel_link(player=player, league=league, member_id=member.pk)
        return request.path
    if "remove" in form:
        leagues.remove(player=player, league=league, member_id=member.pk)
    elif (role := _ROLES.get(form.get("role", ""))) is not None:
        leagues.set_role(player=player, league=league, member_id=member.pk, role=role)
    elif (name := form.get("member_name")) is not None:
        leagues.rename_member(player=player, league=league, member_id=member.pk, name=name)
    return reverse("league_members", args=[league.key])


@page_with_forms
def way_back(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST takes the place, since chat apps fetch links to preview them."""

    def take() -> str:
        returning.use(player=player_or_new_guest(request), link=link)
        return reverse("league", args=[link.member.league.key])

    try:
        address = limits.address_of(request)
        link = returning.find(code=code, address=address, viewer=current_player(request))
        if isinstance(outcome := answer(request, take), HttpResponse):
            return outcome
    except (Http404, limits.LimitError) as error:
        return dead_end(request, error)
    member = link.member
    present = roster.seat_of(current_player(request), member.league)
    if present == member:
        return redirect("league", member.league.key)
    context = {"name": member.league.name, "member": member, "present": present}
    return show(request, "leagues/way-back.html", context, outcome)


urlpatterns = [
    path("leagues/return/<slug:code>/", way_back, name="league_return"),
    path("leagues/<slug:key>/members/", members, name="league_members"),
    path("leagues/<slug:key>/members/<int:member_id>/", one_member, name="league_member"),
]
