"""How far a player is through today's deals, for the next step and the card of the whole day."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.site_name import site_name
from frontend.templatetags.kabale import clock, game_name
from games.dailies.api import Today
from games.models import Run
from leaderboards.profiles import agenda, streaks
from leaderboards.profiles.outcomes import Outcome

_EMOJI = {"gold": "🥇", "silver": "🥈", "bronze": "🥉", None: "✅"}


@dataclass
class Day:
    agenda: agenda.Agenda
    today: Today
    player: Player | None
    url: str

    @cached_property
    def streak(self) -> streaks.Streak:
        return streaks.overall(self.player) if self.player else streaks.Streak()

    @property
    def next(self) -> str | None:
        return next(iter(self.agenda.to_do), None)

    @property
    def is_done(self) -> bool:
        return bool(self.agenda.games) and self.next is None

    @property
    def text(self) -> str:
        """The day as it is shared. It shows no cards."""
        days = self.streak.current
        in_a_row = ngettext("%(days)s day in a row", "%(days)s days in a row", days)
        lines = [
            " · ".join([site_name(), date_format(self.today.date, _("j M Y"))]),
            *map(_line, self.agenda.done),
            f"🔥 {in_a_row % {'days': days}}" if days else "",
        ]
        return "\n".join(filter(None, lines))


def day_of(request: HttpRequest, player: Player | None, today: Today) -> Day:
    ready = [offer.game for offer in today.games if offer.ready]
    return Day(agenda.of(player, ready), today, player, request.build_absolute_uri(reverse("home")))


def _line(run: Outcome) -> str:
    if run.status != Run.Status.WON:
        return f"🏳️ {game_name(run.game)}"
    time = clock(run.ms or 0)
    if run.assisted:
        time = _("{time}, with a hint").format(time=time)
    return f"{_EMOJI[run.award.medal if run.award else None]} {game_name(run.game)} {time}"
