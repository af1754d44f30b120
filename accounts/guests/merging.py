"""Moves a guest's history to another player, and deletes the guest."""

from contextlib import suppress
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts import batches
from accounts.models import Player
from accounts.signals import merging, merging_part, visibility_changed

GAMES_AT_ONCE = 100


def merge(*, guest: Player, into: Player) -> None:
    """Merges the guest into a player. Doing it twice is harmless.

    A short history moves in one transaction. For a long one, that transaction moves the newest part
    and sets `joins`, and the rest follows in batches after the commit.
    """
    step = partial(_take_step, guest.pk, into.pk)
    if step(GAMES_AT_ONCE):
        batches.repeat_after_commit(step, GAMES_AT_ONCE)


def merge_waiting_guests(player_id: int) -> None:
    """Merges the guests that wait for this player, unless only one of the two is banned."""
    _merge_each(Player.objects.filter(joins=player_id))


def finish_merges() -> None:
    """Merges all waiting guests, including those that a stopped process left half merged."""
    _merge_each(Player.objects.filter(joins__gt=0))  # a range, which the index can answer


def _merge_each(guests: QuerySet[Player]) -> None:
    for guest in guests.select_related("joins"):
        if guest.joins and guest.is_banned == guest.joins.is_banned:
            merge(guest=guest, into=guest.joins)


def _take_step(guest_id: int, account_id: int, most: int) -> bool:
    # Another tab may start a daily for the account at this very moment.
    with suppress(IntegrityError):
        return _merge(guest_id, account_id, most)
    return _merge(guest_id, account_id, most)


@transaction.atomic
def _merge(guest_id: int, account_id: int, most: int) -> bool:
    """Does one transaction of a merge. Returns True if there is more to do now."""
    # Without `no_key` this would deadlock with a win that is being stored for either.
    both = Player.objects.select_for_update(no_key=True).filter(pk__in=[guest_id, account_id])
    locked = {player.pk: player for player in both.order_by("pk")}
    if len(locked) < 2 or not locked[guest_id].is_guest:
        return False
    guest, account = locked[guest_id], locked[account_id]
    guest.waiting_guests.update(joins=account)
    if guest.joins_id != account.pk:
        guest.joins = account
        guest.save(update_fields=["joins"])
    if guest.is_banned != account.is_banned:
        # The merge waits, as it would take results off closed boards or put banned ones back.
        return False
    if guest.is_hidden and not account.is_hidden:
        account.is_hidden = True
        account.save(update_fields=["is_hidden"])
        visibility_changed.send(Player, player=account)
    answers = merging_part.send(Player, guest=guest, account=account, most=most)
    if any(has_more for _, has_more in answers):
        return True
    merging.send(Player, guest=guest, account=account)
    guest.delete()
    return False
