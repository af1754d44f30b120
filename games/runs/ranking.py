"""Which wins rank, and the hook through which an app above this one ranks them."""

from functools import cache
from typing import Literal, Protocol

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from games.models import Run, Sighting

Reason = Literal[
    "race",
    "duel",
    "round",
    "archive",
    "late",
    "voided",
    "spare",
    "seen",
    "banned",
    "held",
    "hidden",
]

_seen_first = Sighting.objects.filter(
    player=OuterRef("player"), deal=OuterRef("daily__deal"), seen_at__lte=OuterRef("finished_at")
)
_REASONS: dict[str, Q] = {
    # Only dailies have boards. The reason for any other run is the kind of its contest.
    **{kind: Q(**{f"{kind}__isnull": False}) for kind in Run.CONTESTS if kind != "daily"},
    "archive": Q(timing=Run.Timing.ARCHIVE),
    "late": Q(timing=Run.Timing.LATE),
    "voided": Q(daily__void_reason__gt=""),
    "spare": Q(is_spare=True, keeps_rank=False),
    "seen": Q(Exists(_seen_first), keeps_rank=False),
    "banned": Q(player__is_banned=True),
    "held": Q(review=Run.Review.HELD),
    "hidden": Q(review=Run.Review.HIDDEN),
}


@cache
def _first_reason(despite: tuple[Reason, ...] = ()) -> Case:
    cases = (When(q, then=Value(name)) for name, q in _REASONS.items() if name not in despite)
    return Case(*cases, default=Value(""))


def ranked(runs: QuerySet[Run], despite: tuple[Reason, ...] = ()) -> QuerySet[Run]:
    """Filters runs to those that belong on a board. The boards must always agree with it.

    With `despite`, it also keeps the wins that only those reasons keep off a board.
    """
    return runs.filter(status=Run.Status.WON).alias(reason=_first_reason(despite)).filter(reason="")


def why_unranked(run_id: int) -> Reason | None:
    reason: Reason | None = (
        Run.objects.filter(pk=run_id).values_list(_first_reason(), flat=True).first()
    )
    return reason or None


class Ranking(Protocol):
    def record(self, run: Run) -> None:
        """Enters a new win, if it ranks. Called in the transaction that stores the win."""

    def sync(self, runs: QuerySet[Run]) -> None:
        """Makes the boards agree with `ranked` on these runs, and on whose they are."""

    def rank_of(self, run_id: int) -> int | None:
        """The run's place now, or None if it is not ranked."""

    def key_at(self, daily_id: int, share_ahead: float) -> str | None:
        """The run that has this share of the public board ahead of it."""


_registered: Ranking | None = None


def register(ranking: Ranking) -> None:
    global _registered
    _registered = ranking


def current() -> Ranking:
    assert _registered is not None, "no app has registered a ranking"
    return _registered
