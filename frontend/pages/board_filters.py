"""Builds the filter and paging links of the board, standings and league pages."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from frontend.guides.names import name_of
from games.engine import get_variant
from leaderboards.boards import ranks
from leaderboards.leagues import leagues
from leaderboards.models import Among, League

PAGE_SIZE = 50
_MOST_PAGE_DIGITS = 7


@dataclass(frozen=True)
class Option:
    label: str
    url: str
    is_current: bool
    count: int = 0


def changed(request: HttpRequest, path: str = "", **changes: object) -> str:
    """The present URL without its page number, and with parameters set. None removes one."""
    query = request.GET.copy()
    for name, value in ({"page": None} | changes).items():
        query.pop(name, None)
        if value is not None:
            query[name] = str(value)
    return (path or request.path) + (f"?{query.urlencode()}" if query else "")


def choices(options: list[Option]) -> list[Option]:
    """A lone option is no choice, and is not shown."""
    return options if len(options) > 1 else []


def asked_league(request: HttpRequest) -> League | None:
    return leagues.visit(request, request.GET["league"])[1] if "league" in request.GET else None


def audiences(request: HttpRequest, among: Among | League, own: Iterable[League]) -> list[Option]:
    return [
        Option(_("Everyone"), changed(request, among=None, league=None), among == Among.EVERYONE),
        *(
            Option(league.name, changed(request, among=None, league=league.key), league == among)
            for league in own
        ),
    ]


def winners_by_game(day: date, league: League | None) -> dict[str, int]:
    return leagues.wins_by_game(league, day) if league else ranks.winners(day)


def variant_names() -> dict[str, str]:
    return {game: name_of(get_variant(game)) for game in settings.GAMES}


def offset_of(request: HttpRequest) -> int:
    page = request.GET.get("page", "")
    is_number = page.isdecimal() and len(page) <= _MOST_PAGE_DIGITS
    return PAGE_SIZE * (max(1, int(page)) - 1) if is_number else 0


def page_of(request: HttpRequest, position: int) -> str:
    page = (position - 1) // PAGE_SIZE + 1
    return changed(request, page=page if page > 1 else None)


def paging(request: HttpRequest, total: int, own_position: int | None) -> dict[str, Any]:
    offset = offset_of(request)
    is_elsewhere = own_position and not offset < own_position <= offset + PAGE_SIZE

    def to_list(position: int) -> str:
        return f"{page_of(request, position)}#list"

    return {
        "start": offset + 1,
        "end": min(total, offset + PAGE_SIZE),
        "total": total,
        "first": offset > PAGE_SIZE and to_list(1),
        "previous": offset and to_list(offset),
        "next": offset + PAGE_SIZE < total and to_list(offset + PAGE_SIZE + 1),
        "last": offset + 2 * PAGE_SIZE < total and to_list(total),
        "own": own_position and f"{page_of(request, own_position) if is_elsewhere else ''}#me",
    }
