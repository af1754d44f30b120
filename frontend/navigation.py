"""Builds the four tabs, which are the same for every visitor."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import pgettext

# The tab of the pages in each module of `frontend.pages`, and of the pages that differ.
_MODULES = {
    "home": ("play", "dailies", "freeplay", "replays"),
    "learn": ("lessons", "puzzles"),
    "compete": (
        *("compete", "boards", "duels", "leagues", "races"),
        *("ratings", "standings", "tournaments"),
    ),
    "profile": ("accounts", "profiles"),
}
_PAGES = {"archive": "home", "statistics": "profile", "player": "compete"}


@dataclass(frozen=True)
class Link:
    page: str
    label: str
    icon: str
    url: str
    is_current: bool


def links(request: HttpRequest) -> list[Link]:
    tabs = {
        "home": (pgettext("tab", "Play"), "cards"),
        "learn": (pgettext("tab", "Learn"), "learn"),
        "compete": (pgettext("tab", "Compete"), "standings"),
        "profile": (pgettext("tab", "Me"), "account"),
    }
    current = _tab_of(request)
    return [Link(page, *tabs[page], reverse(page), page == current) for page in tabs]


def _tab_of(request: HttpRequest) -> str | None:
    if (match := request.resolver_match) is None:
        return None
    module = match.func.__module__.split(".pages.")[-1].partition(".")[0]
    by_module = next((tab for tab, modules in _MODULES.items() if module in modules), None)
    return _PAGES.get(match.url_name or "", by_module)
