"""Builds the filter and paging links of the board, standings and league pages."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from frontend.guides.names import name_of
from games.engine import get_variant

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
    has_more = offset + PAGE_SIZE < total
    return {
        "start": offset + 1,
        "end": min(total, offset + PAGE_SIZE),
        "total": total,
        "first": offset and page_of(request, 1),
        "previous": offset and page_of(request, offset),
        "next": has_more and page_of(request, offset + PAGE_SIZE + 1),
        "last": has_more and page_of(request, total),
        "own": own_position and f"{page_of(request, own_position) if is_elsewhere else ''}#me",
    }
