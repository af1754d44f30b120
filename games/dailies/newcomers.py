"""Gives a visitor a guest, a session and a run, in one commit with the others who have come."""

from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts import limits, players
from accounts.guests import creating
from accounts.guests.creating import NewGuest
from games.common.groups import Grouped
from games.dailies import contest
from games.models import Daily, Run


def enter(request: HttpRequest, daily: Daily) -> Run:
    """For a request that has no player."""
    limits.spend("guests", limits.address_of(request))
    if request.session.is_empty():
        guest = creating.draft(request)
        if run := _entries.do((guest, daily)):
            assert guest.session is not None
            request.session = guest.session
            return run
    return contest.enter(player=players.new_guest(request), daily=daily)


def _store(entries: list[tuple[NewGuest, Daily]]) -> list[Run | None]:
    """None stands for an entry that clashed with another request, and must be made by itself."""
    # A double tap asks twice for one username.
    firsts = {guest.player.username: (guest, daily) for guest, daily in reversed(entries)}
    guests = [guest for guest, _ in firsts.values()]
    creating.name_all(guests)
    runs = {id(guest): Run(player=guest.player, daily=daily) for guest, daily in firsts.values()}
    try:
        with transaction.atomic():
            creating.store_all(guests)
            Run.objects.bulk_create(runs.values())
    except IntegrityError:
        runs = {}
    return [runs.get(id(guest)) for guest, _ in entries]


_entries = Grouped(_store)
