"""What the pages show of a challenge: who sent it, the time to beat, and the outcomes."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import current_player
from frontend.pages.decorators import personal_page
from games.challenges import outcomes, tries
from games.challenges.outcomes import Outcome
from games.challenges.tries import Try
from games.runs.access import name_for


@dataclass(frozen=True)
class Line:
    """An outcome as one of its two players sees it."""

    outcome: Outcome
    rival: str
    is_sender: bool

    @property
    def standing(self) -> str:
        """`won`, `lost` or `tie`. Empty until the friend has played."""
        winner = self.outcome.winner
        if winner in (None, "tie"):
            return winner or ""
        return "won" if (winner == "sender") == self.is_sender else "lost"

    @property
    def link(self) -> str:
        return link_to(self.outcome.win)


def link_to(win: Try) -> str:
    if win.daily:
        return reverse("dated-daily", args=[win.daily.game, win.daily.date], query={"by": win.key})
    return reverse("free", args=[win.deal.game], query={"deal": win.deal.pk, "by": win.key})


def lines(viewer: Player | None, found: list[Outcome]) -> list[Line]:
    def line(outcome: Outcome) -> Line:
        is_sender = outcome.win.player == viewer
        rival = outcome.first if is_sender and outcome.first else outcome.win
        return Line(outcome, _name(viewer, rival), is_sender)

    return [line(each) for each in found if each.win.deal.game in settings.GAMES]


def describe(viewer: Player | None, win: Try) -> dict[str, Any]:
    """The `challenge` of the templates. Showing it to its sender uses up the news."""
    found = outcomes.of_link(viewer, win)
    outcomes.mark_seen(viewer, found)
    return {
        "win": win,
        "sender": _name(viewer, win),
        "is_own": win.player == viewer,
        "lines": [line for line in lines(viewer, found) if line.standing],
    }


def _name(viewer: Player | None, played: Try) -> str:
    return name_for(viewer, played.player) or _("A hidden player")


@personal_page
def card(request: HttpRequest, key: str) -> HttpResponse:
    """A part of a page, for scripts: the outcomes, or the invitation while there is none."""
    viewer = current_player(request)
    if win := tries.win_for(viewer, key):
        return render(request, "challenges/card.html", {"challenge": describe(viewer, win)})
    raise Http404(_("This challenge is gone, but you can play the deal."))


urlpatterns = [path("challenges/<slug:key>/card/", card, name="challenge-card")]
