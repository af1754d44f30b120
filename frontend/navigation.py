"""Builds the main menu, which is the same for every visitor."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Link:
    page: str
    label: str
    url: str
    is_current: bool


def links(path: str) -> list[Link]:
    labels = {
        "home": _("Today"),
        "learn": _("Learn"),
        "races": _("Races"),
        "leagues": _("Leagues"),
        "standings": _("Standings"),
        "archive": _("Archive"),
        "statistics": _("Statistics"),
        "profile": _("Profile"),
    }
    urls = {page: reverse(page) for page in labels}
    # Every address begins with the home page's.
    return [
        Link(page, labels[page], url, path == url if page == "home" else path.startswith(url))
        for page, url in urls.items()
    ]
