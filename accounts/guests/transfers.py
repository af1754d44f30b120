"""Codes that move a guest to another browser."""

import secrets
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import limits, players
from accounts.guests import merge_choice, set_aside
from accounts.guests.merge_choice import Choice
from accounts.guests.merging import merge
from accounts.models import Player, TransferCode

LIFETIME = timedelta(minutes=10)
# Letters only, which is one keyboard on a phone, and no vowels, so that they spell nothing.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_GROUPS, _GROUP_LENGTH = 3, 3


def make_code(guest: Player) -> tuple[str, datetime]:
    """The code and when it expires. It replaces the guest's last one."""
    limits.spend("transfers", guest.pk)
    code = "-".join(
        "".join(secrets.choice(_LETTERS) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )
    expires_at = timezone.now() + LIFETIME
    TransferCode.objects.update_or_create(
        guest=guest, defaults={"digest": _digest(code), "expires_at": expires_at}
    )
    return code, expires_at


def redeem(request: HttpRequest, code: str, choice: Choice = "yes") -> Player:
    """Moves the code's guest to this browser, merging it with this browser's player, if any."""
    limits.spend("transfers", limits.address_of(request))
    here = players.current_player(request)
    codes = TransferCode.objects.filter(
        digest=_digest(code), expires_at__gt=timezone.now(), guest__is_guest=True, guest__joins=None
    ).select_related("guest")
    with transaction.atomic():
        found = codes.first()
        if found and here and found.guest_id == here.pk:
            raise ValidationError(_("That is this browser’s own code. Type it in the other one."))
        # Of two requests with one code, only one gets to delete it.
        if not found or not TransferCode.objects.filter(digest=found.digest).delete()[0]:
            raise ValidationError(_("That code is wrong, used or too old. Make a new one."))
        guest = found.guest
        if here and not here.is_guest:
            if merge_choice.keeps_apart(choice, guest=guest, account=here):
                session = set_aside.open_session()
                players.hold_guest(session, guest, transfer=found.pk)
                set_aside.add(request, session)
            else:
                # The old browser loses the guest now, even if a ban delays the merge.
                Player.objects.filter(pk=guest.pk).update(last_transfer=found.pk)
                merge(guest=guest, into=here)
            return Player.objects.get(pk=here.pk)
        merge_choice.apply(request, choice, guest)
        players.absorb_guest(request.session, guest)
        players.hold_guest(request.session, guest, transfer=found.pk)
        request.session.cycle_key()
    return Player.objects.get(pk=guest.pk)


def _digest(code: str) -> str:
    """Keyed, as so short a code could be found from a plain hash."""
    letters = "".join(sign for sign in code.upper() if sign.isalnum())
    return salted_hmac("transfer code", letters, algorithm="sha256").hexdigest()
