"""Exports or erases all the data about one player."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import batches
from accounts.models import Player
from accounts.signals import erasing_part, exporting

FORMAT, VERSION = "kabale-player-data", 1

GAMES_AT_ONCE = 100


def export(player: Player) -> dict[str, Any]:
    heading = {"format": FORMAT, "version": VERSION, "exported_at": timezone.now()}
    return heading | _records(player)


def erase(player: Player) -> None:
    if player.is_staff:
        # The admin's log of what they did would go with them.
        raise ValidationError(_("A staff account is deleted in the admin."))
    delete_in_batches(player)


def delete_in_batches(player: Player) -> None:
    """Deletes the history and then the player, who can ask again if it was interrupted."""

    @transaction.atomic
    def step(most: int) -> bool:
        if any(has_more for _, has_more in erasing_part.send(Player, player=player, most=most)):
            return True
        player.delete()
        return False

    for guest in player.waiting_guests.all():
        delete_in_batches(guest)
    batches.repeat(step, GAMES_AT_ONCE)


def _records(player: Player) -> dict[str, Any]:
    fields = ("name", "email", "is_guest", "is_hidden", "is_banned", "date_joined", "last_seen")
    records = {
        "player": {field: getattr(player, field) for field in fields},
        "emails": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
        "passkeys": [
            {"name": str(key), "created_at": key.created_at, "last_used_at": key.last_used_at}
            for key in Authenticator.objects.filter(user=player)
        ],
        "waiting_guests": [_records(guest) for guest in player.waiting_guests.all()],
    }
    for _receiver, part in exporting.send(Player, player=player):
        records |= cast("dict[str, Any]", part)
    return records
