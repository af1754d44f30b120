"""Picks the rows for the next batch of a merge or a deletion, until the rest fits in one."""

from typing import Any

from django.db.models import QuerySet
from django.db.models.deletion import Collector

from accounts.models import Player
from games.models import FreeGame, Hint, Run

# Rows of these models are much cheaper to move than a run with its result.
LIGHT_MODELS = (FreeGame, Hint)
_LIGHT_ROWS_PER_RUN = 5


def next_dailies(player: Player, most: int) -> list[int]:
    played = player.runs.filter(daily__isnull=False).order_by("-daily_id")
    return _part(played.values_list("daily_id", flat=True), most)


def next_duel_runs(player: Player, most: int) -> QuerySet[Run] | None:
    part = _part(player.runs.filter(duel__isnull=False).values_list("pk", flat=True), most)
    return Run.objects.filter(pk__in=part) if part else None


def next_light_rows(player: Player, most: int) -> QuerySet[Any] | None:
    for model in LIGHT_MODELS:
        own = model.objects.filter(player=player).values_list("pk", flat=True)
        if part := _part(own, most * _LIGHT_ROWS_PER_RUN):
            return model.objects.filter(pk__in=part)
    return None


def erase(rows: QuerySet[Any] | None, player: Player) -> bool:
    """Deletes a batch of a player who is being deleted. Says whether there was one."""
    if rows is None:
        return False
    # With the player as the origin, the boards skip their receiver for each deleted run.
    deletion = Collector(rows.db, origin=player)
    deletion.collect(rows)
    deletion.delete()
    return True


def _part(ids: QuerySet[Any, Any], most: int) -> list[int]:
    found = list(ids[: most + 1])
    return found[:most] if len(found) > most else []
