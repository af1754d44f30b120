"""How a club, which is in an app above this one, takes part in its tournaments."""

from typing import NamedTuple

from django.dispatch import Signal


class Host(NamedTuple):
    name: str
    url: str | None
    member_name: str


# With `tournament`, `player` and `club`, the key that the plan gave, inside the transaction that
# makes the tournament. A receiver raises to refuse.
planned = Signal()
# With `earlier` and `later`, inside the transaction that makes next week's tournament.
repeated = Signal()
# With `tournament` and `player`. A receiver says if the player may direct it, or returns None
# to leave that to whoever set it up.
asking_directors = Signal()
# With `tournament` and `player`, who may be None. A receiver returns a `Host` or None.
asking_host = Signal()
