"""Stores many new guests and their sessions with a few queries."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import translation

from accounts import names, players
from accounts.guests import visitor_cookie
from accounts.models import Player


@dataclass
class NewGuest:
    player: Player
    language: str | None
    session: "SessionStore | None" = None


# Its name is part of a session's signature, so it must be that of Django's class.
class SessionStore(db.SessionStore):
    """A session whose row has just been stored. Its cookie is set, with no second write."""

    def __init__(self, guest: Player) -> None:
        super().__init__(secrets.token_hex(16))
        self._stored: dict[str, Any] = {}
        players.hold_new_guest(self, guest)
        self._stored = dict(self.items())

    def load(self) -> dict[str, Any]:
        return dict(self._stored)

    def save(self, must_create: bool = False) -> None:
        if dict(self.items()) != self._stored:
            super().save(must_create)


def draft(request: HttpRequest) -> NewGuest:
    guest = players.unsaved_guest(visitor_cookie.guest_username(request))
    return NewGuest(guest, translation.get_language())


def name_all(guests: Sequence[NewGuest]) -> None:
    unnamed, taken = list(guests), set[str]()
    for digits in names.DIGITS_TO_TRY:
        for guest in unnamed:
            guest.player.name = names.generate_name(digits, guest.language)
            guest.player.name_key = names.name_key(guest.player.name)
        wanted = Player.objects.filter(name_key__in=[guest.player.name_key for guest in unnamed])
        taken.update(wanted.values_list("name_key", flat=True))
        clashing = []
        for guest in unnamed:
            if guest.player.name_key in taken:
                clashing.append(guest)
            taken.add(guest.player.name_key)
        if not (unnamed := clashing):
            return


def store_all(guests: Sequence[NewGuest]) -> None:
    """Call it in a transaction. Raises `IntegrityError` if a name or a username has been taken."""
    Player.objects.bulk_create(guest.player for guest in guests)
    rows = []
    for guest in guests:
        guest.session = SessionStore(guest.player)
        rows.append(guest.session.create_model_instance(dict(guest.session.items())))
    Session.objects.bulk_create(rows)  # type: ignore[arg-type]
