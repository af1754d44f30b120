"""Decides whether a browser's guest is merged at sign-in, and lists what that would cost."""

from typing import Literal, cast

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import players
from accounts.guests import set_aside
from accounts.models import Player
from accounts.tags import tag_of

# `ask` merges if that costs nothing, and otherwise sets the guest aside until the player answers.
Choice = Literal["yes", "no", "ask"]

# With `guest` and `account`. Each receiver returns sentences that say what a merge would lose.
weighing = Signal()


def costs(*, guest: Player, account: Player) -> list[str]:
    answers = weighing.send(Player, guest=guest, account=account)
    found = [cost for _receiver, part in answers for cost in cast("list[str]", part)]
    if guest.is_hidden and not account.is_hidden:
        found.append(
            _("You would be hidden from the public boards, as %(guest)s is.") % {"guest": guest}
        )
    return found


def keeps_apart(choice: Choice, *, guest: Player, account: Player) -> bool:
    return choice == "no" or (choice == "ask" and bool(costs(guest=guest, account=account)))


def apply(request: HttpRequest, choice: Choice, account: Player) -> None:
    """Sets the guest aside if it is not to be merged. Call it before `account` signs in."""
    guest = players.current_guest(request)
    if guest and guest != account and keeps_apart(choice, guest=guest, account=account):
        players.set_guest_aside(request)


@transaction.atomic
def merge_after_all(request: HttpRequest, player: Player, tag: str) -> None:
    """Merges the guest with that tag, whom this browser has set aside."""
    for session, guest in players.guests_set_aside(request):
        if tag_of(guest.pk) == tag and guest != player:
            players.merge_in_browser(request.session, guest=guest, into=player)
            set_aside.remove(request, str(session.session_key))
            session.delete()
            return
    raise ValidationError(_("That guest is no longer in this browser."))
