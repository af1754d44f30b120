"""What the pages of leagues share: who may open them, and how they show a refused form."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods
from ninja.errors import AuthorizationError

from accounts import limits, names
from accounts.models import Player
from frontend import qr_codes
from frontend.pages.decorators import View
from leaderboards.leagues import leagues, moderating, roster
from leaderboards.models import LONGEST_LEAGUE_NAME, Membership, Role, Season

REFUSALS = (ValidationError, AuthorizationError, limits.LimitError)
_STATUSES = {Http404: 404, AuthorizationError: 403, limits.LimitError: 429}
_LIMITS = {
    "longest_name": LONGEST_LEAGUE_NAME,
    "longest_member_name": names.LONGEST_LABEL,
    "most_members": leagues.MOST_MEMBERS,
    "most_leagues": leagues.MOST_LEAGUES,
}


def page_with_forms(view: View) -> View:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))


def for_members(view: View) -> View:
    """Gives the view the caller's membership in place of the league's key."""

    @wraps(view)
    def checked(request: HttpRequest, key: str, **more: Any) -> HttpResponse:
        try:
            is_leaving = "leave" in request.POST
            player, league = leagues.visit(request, key, even_closed=is_leaving)
            own = roster.seat_of(player, league)
            if is_leaving or own is None:
                leagues.leave(player=player, league=league)
                return redirect("leagues")
            own.league = league
            return view(request, own, **more)
        except (Http404, AuthorizationError) as error:
            return dead_end(request, error)

    return page_with_forms(ensure_csrf_cookie(checked))


def answer(request: HttpRequest, act: Callable[[], str]) -> HttpResponse | Exception | None:
    """For a POST, goes to the address that `act` returns, or gives its refusal."""
    if request.method != "POST":
        return None
    try:
        return redirect(act())
    except REFUSALS as error:
        return error


def about(own: Membership) -> dict[str, Any]:
    """The context that every page of a league has."""
    role = roster.role_of(own)
    return {
        "league": own.league,
        "own": own,
        "player": own.player,
        "is_organiser": role >= Role.ORGANISER,
        "is_owner": role == Role.OWNER,
    }


def shared(request: HttpRequest, page: str, code: str) -> dict[str, Any]:
    """What `leagues/link.html` shows."""
    link = request.build_absolute_uri(reverse(page, args=[code]))
    return {"link": link, "qr": qr_codes.draw(link)}


def reportable(
    own: Membership, shown: Iterable[str | None], season: Season | None = None
) -> list[tuple[str, object, str]]:
    """The names that a page offers to report, given those of the members that it shows."""
    league, wanted = own.league, [name for name in shown if name]
    members = roster.active().filter(league=league, name__in=wanted).exclude(pk=own.pk)
    found: list[tuple[str, object, str]] = [("club", league.key, league.name)]
    if season:
        found.append(("season", season.key, season.name))
    if season and season.frozen_at:
        former = moderating.former_places(league).filter(season=season, name__in=wanted)
        found += [("former-member", row.pk, row.name) for row in former]
    return found + [("member", each.pk, each.name) for each in members.order_by("name")]


def offered_name(player: Player | None) -> str:
    """A generated name, which ends in a number, tells the other members nothing."""
    return player.name if player and not player.name[-1].isdigit() else ""


def dead_end(request: HttpRequest, error: Exception) -> HttpResponse:
    context = {"is_closed": isinstance(error, leagues.Closed)}
    return show(request, "leagues/closed.html", context, error)


def show(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Exception | None = None
) -> HttpResponse:
    known = (status for kind, status in _STATUSES.items() if isinstance(refusal, kind))
    status = next(known, 400) if refusal else 200
    error = refusal.messages[0] if isinstance(refusal, ValidationError) else str(refusal or "")
    return render(request, template, context | _LIMITS | {"error": error}, status=status)
