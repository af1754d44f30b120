"""What a reminder says. It names no player, since it shows on a locked screen."""

import json

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games.models.tournament import Tournament


def write(language: str, is_last: bool) -> bytes:
    """The push's content, which `service-worker.js` shows."""
    with translation.override(language):
        last = _("This is the last reminder, unless you come back.")
        return json.dumps(
            {
                "title": _("Today’s deal is waiting"),
                "body": last if is_last else _("You have not played it yet."),
                "off": _("Turn off reminders"),
                "url": reverse("home"),
                "language": language,
            }
        ).encode()


def write_start(language: str, tournament: Tournament) -> bytes:
    with translation.override(language):
        return json.dumps(
            {
                "title": tournament.title,
                "body": _("The tournament is about to begin."),
                "tag": tournament.key,
                "url": reverse("tournament", args=[tournament.key]),
                "language": language,
            }
        ).encode()
