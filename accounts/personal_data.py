"""Exports or erases all the data about one player."""

from collections.abc import Iterator
from typing import Any, cast

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import batches
from accounts.models import Player
from accounts.signals import erasing_part, exporting

FORMAT, VERSION = "kabale-player-data", 1

GAMES_AT_ONCE = 100

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def export(player: Player) -> dict[str, Any]:
    return _read_whole(_heading() | _records(player))


def export_as_json(player: Player) -> Iterator[str]:
    """The same in small parts, each game on a line, so that a long history is never in memory."""
    for number, (key, value) in enumerate((_heading() | _records(player)).items()):
        yield f"{',' if number else '{'}\n {_encode(key)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{',' * bool(at)}\n  {_encode(row)}" for at, row in enumerate(value))
            yield "]"
        else:
            yield _encode(value)
    yield "\n}\n"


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


def _heading() -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, "exported_at": timezone.now()}


def _read_whole(records: dict[str, Any]) -> dict[str, Any]:
    return {
        key: list(each) if isinstance(each, Iterator) else each for key, each in records.items()
    }


def _records(player: Player) -> dict[str, Any]:
    fields = ("name", "email", "is_guest", "is_hidden", "is_banned", "date_joined", "last_seen")
    records = {
        "player": {field: getattr(player, field) for field in fields},
        "emails": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
        "passkeys": [
            {"name": str(key), "created_at": key.created_at, "last_used_at": key.last_used_at}
            for key in Authenticator.objects.filter(user=player)
        ],
        "waiting_guests": (_read_whole(_records(guest)) for guest in player.waiting_guests.all()),
    }
    for _receiver, part in exporting.send(Player, player=player):
        records |= cast("dict[str, Any]", part)
    return records
