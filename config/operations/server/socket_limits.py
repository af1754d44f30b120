"""How many sockets one player, and one address, may hold open in a web process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

# A phone that changes network leaves dead sockets behind, for up to a minute each.
FOR_A_PLAYER = 32
FOR_AN_ADDRESS = 3000

_taken: Counter[int | str] = Counter()


class TooManySocketsError(Exception):
    """The message is the reason that the client gets."""


@contextmanager
def counted(*, address: str, player_id: int | None) -> Iterator[None]:
    if settings.RATE_LIMITS:
        if player_id and _taken[player_id] >= FOR_A_PLAYER:
            raise TooManySocketsError(
                f"A player may have {FOR_A_PLAYER} sockets open. Close some tabs."
            )
        if _taken[address] >= FOR_AN_ADDRESS:
            raise TooManySocketsError(f"An address may have {FOR_AN_ADDRESS} sockets open.")
    holders: list[int | str] = [address, player_id] if player_id else [address]
    _taken.update(holders)
    try:
        yield
    finally:
        for holder in holders:
            _taken[holder] -= 1
            if not _taken[holder]:
                del _taken[holder]
