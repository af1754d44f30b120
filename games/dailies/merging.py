"""Hands a guest's daily runs to an account. Where both played a daily, the first run counts."""

from collections import defaultdict
from datetime import UTC, date, datetime
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Player
from games.common import days
from games.models import Run, Sighting
from games.runs import ranking

_NEVER = datetime.max.replace(tzinfo=UTC)


class _Attempt(NamedTuple):
    """The columns of a run that a merge needs. Loading whole models would be much slower."""

    pk: int
    player_id: int
    daily_id: int
    daily__deal: int
    daily__date: date
    is_spare: bool
    started_at: datetime | None
    finished_at: datetime | None


def hand_over_runs(dailies: list[int], guest: Player, account: Player) -> None:
    both = Run.objects.filter(player__in=[guest, account], daily__in=dailies)
    # The lock keeps a run from starting or ending while it is compared with another.
    locked = both.select_for_update(of=["self"]).order_by("pk")
    theirs = [_Attempt(*row) for row in locked.values_list(*_Attempt._fields)]
    if not theirs:
        return
    deals = {run.daily__deal for run in theirs}
    sightings = list(Sighting.objects.filter(player__in=[guest, account], deal__in=deals))
    seen_deals = {sighting.deal_id for sighting in sightings}
    later = _later_of_doubles(theirs, guest)
    at_risk = later + [run for run in theirs if run.daily__deal in seen_deals and not run.is_spare]
    if kept := [run.pk for run in at_risk if _has_closed_rank(run, sightings)]:
        Run.objects.filter(pk__in=kept).update(keeps_rank=True)
    if spares := [run.pk for run in later if run.started_at]:
        Run.objects.filter(pk__in=spares).update(is_spare=True)
    if unstarted := [run.pk for run in later if not run.started_at]:
        Run.objects.filter(pk__in=unstarted).delete()
    if sightings:
        share_sightings(Q(deal__in=seen_deals), guest, account)
    both.filter(player=guest).update(player=account)
    ranking.current().sync(Run.objects.filter(pk__in=[run.pk for run in theirs]))


def _later_of_doubles(theirs: list[_Attempt], guest: Player) -> list[_Attempt]:
    """The later run of each daily that both players have a run of."""
    by_daily = defaultdict(list)
    for run in theirs:
        if not run.is_spare:
            by_daily[run.daily_id].append(run)
    return [
        max(pair, key=lambda run: (run.started_at or _NEVER, run.player_id == guest.pk))
        for pair in by_daily.values()
        if len(pair) == 2
    ]


def share_sightings(which: Q, guest: Player, account: Player) -> None:
    """Gives the account the earliest sighting of each deal that either player has seen."""
    sightings = Sighting.objects.filter(which, player__in=[guest, account])
    if first := dict(sightings.order_by("-seen_at").values_list("deal", "pk")):
        sightings.exclude(pk__in=first.values()).delete()
        Sighting.objects.filter(pk__in=first.values()).update(player=account)


def _has_closed_rank(run: _Attempt, sightings: list[Sighting]) -> bool:
    """Whether the run ended, with its deal unseen, on a day whose ranking has closed."""
    if run.finished_at is None or not days.is_ranking_closed(run.daily__date):
        return False
    return not any(
        (seen.player_id, seen.deal_id) == (run.player_id, run.daily__deal)
        and seen.seen_at <= run.finished_at
        for seen in sightings
    )
