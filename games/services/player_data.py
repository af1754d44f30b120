"""A player's games, when the player is merged or asks for their data."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting, merging
from games.models import FreeGame, Hint, Run, Sighting
from games.services import days, ranking, runs

_NEVER = datetime.max.replace(tzinfo=UTC)


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    # Race runs go with their seats, in `room_players`.
    # The lock keeps a run from starting or ending while it is weighed against another.
    both = Run.objects.filter(player__in=[guest, account], daily__isnull=False)
    locked = both.select_for_update(of=["self"]).select_related("daily").defer("log", "finish")
    theirs = list(locked.order_by("pk"))
    changed = _settle_doubles(theirs, guest) | _share_sightings(theirs, guest, account)
    changed |= {run.pk for run in theirs if run.player_id == guest.pk}
    both.filter(player=guest).update(player=account)
    for model in (FreeGame, Hint):
        model.objects.filter(player=guest).update(player=account)
    ranking.current().sync(Run.objects.filter(pk__in=changed))


def _settle_doubles(theirs: list[Run], guest: Player) -> set[int]:
    """Leaves one main run of each daily. Returns those that became spare."""
    by_daily = defaultdict(list)
    for run in theirs:
        if not run.is_spare:
            by_daily[run.daily_id].append(run)
    spares = set()
    for pair in (found for found in by_daily.values() if len(found) == 2):
        later = max(pair, key=lambda run: (run.started_at or _NEVER, run.player_id == guest.pk))
        if later.started_at is None:
            Run.objects.filter(pk=later.pk).delete()
            continue
        keeps_rank = later.keeps_rank or _has_closed_rank(later)
        Run.objects.filter(pk=later.pk).update(is_spare=True, keeps_rank=keeps_rank)
        spares.add(later.pk)
    return spares


def _share_sightings(theirs: list[Run], guest: Player, account: Player) -> set[int]:
    """What either saw in the admin, the one player has seen. Returns the runs of those deals."""
    sightings = Sighting.objects.filter(player__in=[guest, account]).order_by("seen_at")
    first = {sighting.deal_id: sighting.pk for sighting in reversed(sightings)}
    touched = [run for run in theirs if run.daily and run.daily.deal_id in first]
    kept = [run.pk for run in touched if _has_closed_rank(run) and not run.is_spare]
    Run.objects.filter(pk__in=kept).update(keeps_rank=True)
    sightings.filter(~Q(pk__in=first.values())).delete()
    sightings.update(player=account)
    return {run.pk for run in touched}


def _has_closed_rank(run: Run) -> bool:
    """Whether the merge must leave this run's standing as it is. One seen beforehand has none."""
    if run.daily is None or run.finished_at is None or not days.is_ranking_closed(run.daily.date):
        return False
    seen = Sighting.objects.filter(player=run.player_id, deal=run.daily.deal_id)
    return not seen.filter(seen_at__lte=run.finished_at).exists()


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    played = player.runs.select_related("daily__deal", "race__deal").order_by("pk")
    free_games = player.free_games.select_related("deal").order_by("pk")
    # Neither an answer nor a deck: a hint that was never delivered has not been paid for.
    hints = Hint.objects.filter(player=player).order_by("pk")
    return {
        "runs": [_describe_run(run, player) for run in played],
        "free_games": [_describe_free_game(game) for game in free_games],
        "hints": [
            {"game": game, "line": line.split(), "asked_at": asked_at}
            for game, line, asked_at in hints.values_list("deal__game", "line", "asked_at")
        ],
    }


def _describe_run(run: Run, player: Player) -> dict[str, Any]:
    is_open = run.is_over and runs.may_see_cards(player=player, contest=run.contest)
    fields = ("status", "started_at", "finished_at", "ms", "moves", "assisted", "timing")
    return {
        "id": run.key,
        "kind": "daily" if run.daily else "race",
        "game": run.deal.game,
        "date": run.daily.date if run.daily else None,
        **{field: getattr(run, field) for field in fields},
        "is_spare": run.is_spare,
        "is_withheld": run.review in Run.WITHHELD,
        "deck": run.deal.deck if is_open else None,
        "steps": run.log.split(),
        "finish": run.finish.split(),
    }


def _describe_free_game(game: FreeGame) -> dict[str, Any]:
    fields = ("is_won", "assisted", "ms", "moves", "received_at")
    return {
        "game": game.deal.game,
        "deck": game.deal.deck,
        "line": game.line.split(),
        "steps": game.log.split(),
        **{field: getattr(game, field) for field in fields},
    }
