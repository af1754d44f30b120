"""What tournaments do when a run ends or is reviewed, and when a player changes."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts import batches
from accounts.models import Player
from accounts.signals import exporting, merging, visibility_changed
from games.common.signals import cleaning_up, run_ended, runs_reviewed
from games.models import Run
from games.models.tournament import Entrant, Round, Tournament
from games.tournaments import access, clock, entries, results

_EMPTY_KEPT = timedelta(days=30)


@receiver(run_ended)
def _close_after_last_run(run: Run, reason: str, **kwargs: Any) -> None:
    if run.round and reason != "timed_out":
        if run.review == Run.Review.HELD:
            _announce(Tournament.objects.filter(pk=run.round.tournament_id))
        if clock.has_everyone_ended(run.round):
            clock.wake(run.round.tournament_id)


@receiver(runs_reviewed)
def _count_again(runs: QuerySet[Run], **kwargs: Any) -> None:
    for round in Round.objects.filter(pk__in=runs.values("round")).order_by("tournament_id"):
        with access.changing(round.tournament_id) as tournament:
            round.refresh_from_db()
            if round.closed_at:
                results.judge(round)
                results.recount(tournament)


@receiver(visibility_changed)
def _follow_ban(player: Player, **kwargs: Any) -> None:
    changed = player.entries.exclude(is_banned=player.is_banned)
    for tournament_id in sorted(set(changed.values_list("tournament", flat=True))):
        with access.changing(tournament_id) as tournament:
            tournament.entrants.filter(player=player).update(is_banned=player.is_banned)
            results.recount(tournament)
    _announce(Tournament.objects.filter(pk__in=player.entries.values("tournament"), is_public=True))


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    """Where both entered, both rows stay in the table, and the one with more points plays on."""
    both = guest.entries.filter(tournament__in=account.entries.values("tournament"))
    for tournament_id in sorted(set(both.values_list("tournament", flat=True))):
        with access.changing(tournament_id) as tournament:
            _retire_twin(tournament, guest, account)
    _announce(Tournament.objects.filter(pk__in=guest.entries.values("tournament"), ended_at=None))
    guest.entries.update(player=account)
    guest.runs.filter(round__isnull=False).update(player=account)
    guest.directed.update(director=account)
    guest.given_rounds.update(given_by=account)


def _retire_twin(tournament: Tournament, guest: Player, account: Player) -> None:
    twins = [entrant for each in (guest, account) if (entrant := entries.own(tournament, each))]
    # A removal must hold, or signing in would undo it.
    spare = min(twins, key=lambda e: (e.is_removed, e.points, e.scores.exists(), -e.pk))
    entries.stop_playing(spare, "merged")
    if tournament.ended_at or spare.scores.exists():
        Entrant.objects.filter(pk=spare.pk).update(is_spare=True)
    else:
        spare.delete()


@receiver(pre_delete, sender=Player)
def _forget_names(instance: Player, **kwargs: Any) -> None:
    own = Entrant.objects.filter(player=instance)
    if ids := sorted(set(own.values_list("tournament", flat=True))):
        _announce(Tournament.objects.filter(pk__in=ids))
        own.filter(scores=None, tournament__ended_at=None).delete()
        own.update(name="")


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    own = player.entries.select_related("tournament").prefetch_related("scores__round")
    totals = ("name", "joined_at", "place", "points", "wins", "has_left", "is_removed")
    facts = ("outcome", "percent", "ms", "moves", "place", "points")
    directed = player.directed.order_by("pk").values_list("key", "name", "starts_at")
    return {
        "tournaments": [
            {
                "id": entrant.tournament.key,
                "tournament": entrant.tournament.title,
                **{name: getattr(entrant, name) for name in totals},
                "rounds": [
                    {"number": score.round.number, **{name: getattr(score, name) for name in facts}}
                    for score in entrant.scores.all()
                ],
            }
            for entrant in own.order_by("pk")
        ],
        "directed_tournaments": [
            {"id": key, "name": name, "starts_at": at} for key, name, at in directed
        ],
    }


@receiver(cleaning_up)
def _old_empty_tournaments(**kwargs: Any) -> int:
    """A weekly one stays, as its link may be on a poster and leads to the next."""
    old = Tournament.objects.filter(ended_at__lt=timezone.now() - _EMPTY_KEPT, entrants=None)
    return batches.delete(old.filter(is_public=False, repeats_weekly=False), 50)


def _announce(tournaments: QuerySet[Tournament]) -> None:
    tournaments.update(version=F("version") + 1)
