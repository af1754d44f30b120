"""The hook through which an app above this one ranks the wins."""

from typing import Protocol

from games.models import Run


class Ranking(Protocol):
    def record(self, run: Run) -> None:
        """Enters a win that was in time. Called in the transaction that stores the win."""

    def rank_of(self, run_id: int) -> int | None:
        """The run's place now, or None if it is not ranked."""


_registered: Ranking | None = None


def register(ranking: Ranking) -> None:
    global _registered
    _registered = ranking


def current() -> Ranking:
    assert _registered is not None, "no app has registered a ranking"
    return _registered
