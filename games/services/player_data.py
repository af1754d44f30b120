"""A player's games, when the player is merged or deleted, or asks for their data."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.deletion import Collector
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import erasing_part, exporting, merging, merging_part
from games.models import Daily, FreeGame, Hint, Run, Sighting
from games.services import days, ranking, runs

_NEVER = datetime.max.replace(tzinfo=UTC)
# These move for a small part of what a run with its result costs.
_LIGHT_MODELS, _LIGHT_ROWS_A_RUN = (FreeGame, Hint), 5


def next_dailies(player: Player, most: int) -> list[int]:
    """The dailies that the next part of a merge or a deletion takes. None, if the rest fit in."""
    played = player.runs.filter(daily__isnull=False).order_by("-daily_id")
    return _part(played.values_list("daily_id", flat=True), most)


def _part(ids: QuerySet[Any, Any], most: int) -> list[int]:
    found = list(ids[: most + 1])
    return found[:most] if len(found) > most else []


def _next_light_rows(player: Player, most: int) -> QuerySet[Any] | None:
    for model in _LIGHT_MODELS:
        own = model.objects.filter(player=player).values_list("pk", flat=True)
        if part := _part(own, most * _LIGHT_ROWS_A_RUN):
            return model.objects.filter(pk__in=part)
    return None


@receiver(erasing_part)
def _erase_part(player: Player, most: int, **kwargs: Any) -> bool:
    dailies = next_dailies(player, most)
    rows = player.runs.filter(daily__in=dailies) if dailies else _next_light_rows(player, most)
    if rows is None:
        return False
    # With the player as the origin, the boards do not look again at each run by itself.
    deletion = Collector(rows.db, origin=player)
    deletion.collect(rows)
    deletion.delete()
    return True


@receiver(merging_part)
def _hand_over_part(guest: Player, account: Player, most: int, **kwargs: Any) -> bool:
    if dailies := next_dailies(guest, most):
        _hand_over_dailies(dailies, guest, account)
        return True
    rows = _next_light_rows(guest, most)
    return rows is not None and bool(rows.update(player=account))


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    # Race runs go with their seats, in `room_players`.
    seen = Sighting.objects.filter(player=guest).values("deal")
    played = guest.runs.filter(daily__isnull=False).values_list("daily_id", flat=True)
    glimpsed = Daily.objects.filter(deal__in=seen).values_list("pk", flat=True)
    _hand_over_dailies([*played, *glimpsed], guest, account)
    _share_sightings(Q(deal__in=seen), guest, account)
    for model in _LIGHT_MODELS:
        model.objects.filter(player=guest).update(player=account)


def _hand_over_dailies(dailies: list[int], guest: Player, account: Player) -> None:
    both = Run.objects.filter(player__in=[guest, account], daily__in=dailies)
    # The lock keeps a run from starting or ending while it is weighed against another.
    locked = both.select_for_update(of=["self"]).select_related("daily").defer("log", "finish")
    theirs = list(locked.order_by("pk"))
    if not theirs:
        return
    deals = {run.daily.deal_id for run in theirs if run.daily}
    sightings = list(Sighting.objects.filter(player__in=[guest, account], deal__in=deals))
    seen_deals = {sighting.deal_id for sighting in sightings}
    later = _later_of_doubles(theirs, guest)
    seen = [run for run in theirs if run.daily and run.daily.deal_id in seen_deals]
    at_risk = [*later, *(run for run in seen if not run.is_spare)]
    if kept := [run.pk for run in at_risk if _has_closed_rank(run, sightings)]:
        Run.objects.filter(pk__in=kept).update(keeps_rank=True)
    if spares := [run.pk for run in later if run.started_at]:
        Run.objects.filter(pk__in=spares).update(is_spare=True)
    if unstarted := [run.pk for run in later if not run.started_at]:
        Run.objects.filter(pk__in=unstarted).delete()
    if sightings:
        _share_sightings(Q(deal__in=seen_deals), guest, account)
    both.filter(player=guest).update(player=account)
    ranking.current().sync(Run.objects.filter(pk__in=[run.pk for run in theirs]))


def _later_of_doubles(theirs: list[Run], guest: Player) -> list[Run]:
    """The runs that must give way, so that each daily has one main run."""
    by_daily = defaultdict(list)
    for run in theirs:
        if not run.is_spare:
            by_daily[run.daily_id].append(run)
    return [
        max(pair, key=lambda run: (run.started_at or _NEVER, run.player_id == guest.pk))
        for pair in by_daily.values()
        if len(pair) == 2
    ]


def _share_sightings(which: Q, guest: Player, account: Player) -> None:
    """What either saw in the admin, the one player has seen."""
    sightings = Sighting.objects.filter(which, player__in=[guest, account])
    if first := dict(sightings.order_by("-seen_at").values_list("deal", "pk")):
        sightings.exclude(pk__in=first.values()).delete()
        Sighting.objects.filter(pk__in=first.values()).update(player=account)


def _has_closed_rank(run: Run, sightings: list[Sighting]) -> bool:
    """Whether the merge must leave this run's standing as it is. One seen beforehand has none."""
    if run.daily is None or run.finished_at is None or not days.is_ranking_closed(run.daily.date):
        return False
    return not any(
        (seen.player_id, seen.deal_id) == (run.player_id, run.daily.deal_id)
        and seen.seen_at <= run.finished_at
        for seen in sightings
    )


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
