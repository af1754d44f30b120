"""The links at the top of every page, which are the same for every visitor."""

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
        "races": _("Races"),
        "leagues": _("Leagues"),
        "standings": _("Standings"),
        "archive": _("Archive"),
        "statistics": _("Statistics"),
        "profile": _("Profile"),
    }
    return [
        Link(page, label, url := reverse(page), path.startswith(url))
        for page, label in labels.items()
    ]
