"""Folds a guest's history into another player's."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from accounts.models import Player
from accounts.signals import merging, visibility_changed


def merge(*, guest: Player, into: Player) -> None:
    """All or nothing. Merging the same guest twice does no harm."""
    # Another tab may start a daily for the account at this very moment.
    with suppress(IntegrityError):
        return _merge(guest.pk, into.pk)
    return _merge(guest.pk, into.pk)


def merge_waiting_guests(player_id: int) -> None:
    """Takes in the guests that a ban kept apart, if it no longer does."""
    for guest in Player.objects.filter(joins=player_id).select_related("joins"):
        if guest.joins and guest.is_banned == guest.joins.is_banned:
            merge(guest=guest, into=guest.joins)


@transaction.atomic
def _merge(guest_id: int, account_id: int) -> None:
    # Without `no_key` this would deadlock with a win that is being stored for either.
    both = Player.objects.select_for_update(no_key=True).filter(pk__in=[guest_id, account_id])
    locked = {player.pk: player for player in both.order_by("pk")}
    if len(locked) < 2 or not locked[guest_id].is_guest:
        return
    guest, account = locked[guest_id], locked[account_id]
    guest.waiting_guests.update(joins=account)
    if guest.is_banned != account.is_banned:
        # One player cannot be half banned: results would leave closed boards, or come back.
        guest.joins = account
        guest.save(update_fields=["joins"])
        return
    if guest.is_hidden and not account.is_hidden:
        account.is_hidden = True
        account.save(update_fields=["is_hidden"])
        visibility_changed.send(Player, player=account)
    merging.send(Player, guest=guest, account=account)
    guest.delete()
