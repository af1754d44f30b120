"""What happens to a player's puzzles when they are merged, exported or deleted."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import batches
from accounts.guests.merge_choice import weighing
from accounts.models import Player
from accounts.signals import erasing_part, exporting, merging, merging_part
from games.models.deal import name_of_game
from games.models.puzzle import PuzzleRecord, PuzzleTry, Rush

# A try is much cheaper to move than the run that a batch's size is counted in.
_TRIES_PER_RUN = 5


def _twins(guest: Player, account: Player) -> list[tuple[PuzzleRecord, PuzzleRecord]]:
    """The records to keep and to drop where both have one. That with more rated tries is kept.

    Adding them up would let a player try as many guests, and merge only those who were right.
    """
    own = {record.game: record for record in account.puzzle_records.all()}
    pairs = ((own[its.game], its) for its in guest.puzzle_records.all() if its.game in own)
    return [(one, other) if one.tries >= other.tries else (other, one) for one, other in pairs]


def _part_of_tries(player: Player, most: int) -> list[int]:
    """A batch of the player's tries, or none if the rest fits in the last transaction."""
    size = most * _TRIES_PER_RUN
    found = list(player.puzzle_tries.values_list("pk", flat=True)[: size + 1])
    return found[:size] if len(found) > size else []


def _move_tries(guest: Player, account: Player, **which: Any) -> None:
    tries = guest.puzzle_tries.filter(**which)
    tries.filter(puzzle__in=account.puzzle_tries.values("puzzle")).delete()
    tries.update(player=account)


@receiver(merging_part)
def _hand_over_part(guest: Player, account: Player, most: int, **kwargs: Any) -> bool:
    if part := _part_of_tries(guest, most):
        _move_tries(guest, account, pk__in=part)
    return bool(part)


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    _move_tries(guest, account)
    for kept, dropped in _twins(guest, account):
        if dropped.best_rush > kept.best_rush:
            kept.best_rush, kept.best_rush_at = dropped.best_rush, dropped.best_rush_at
        kept.seen = account.puzzle_tries.filter(puzzle__game=kept.game).count()
        kept.save()
        dropped.delete()
    guest.puzzle_records.update(player=account)
    guest.mistakes.update(player=account)
    rushes = Rush.objects.filter(player__in=[guest, account])
    for earlier in rushes.order_by("-ends_at")[1:]:
        earlier.delete()
    rushes.update(player=account)


@receiver(weighing)
def _lost_ratings(guest: Player, account: Player, **kwargs: Any) -> list[str]:
    cost = _("%(name)s’s puzzle rating in %(game)s would go: only the one with more tries is kept.")
    return [
        cost % {"name": dropped.player, "game": name_of_game(dropped.game)}
        for _kept, dropped in _twins(guest, account)
        if not dropped.is_provisional
    ]


@receiver(erasing_part)
def _erase_part(player: Player, most: int, **kwargs: Any) -> bool:
    if part := _part_of_tries(player, most):
        PuzzleTry.objects.filter(pk__in=part).delete()
    return bool(part)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    facts = ("game", "tries", "solved", "best_rush", "best_rush_at")
    tries = player.puzzle_tries.values(
        "move", "is_solved", "change", "tried_at", game=F("puzzle__game"), key=F("puzzle__key")
    )
    # Without the puzzles' answers, which may be those of an open daily.
    mistakes = player.mistakes.values("game", "step", "played", "misses", "solved_at")
    return {
        "puzzle_ratings": [
            {fact: getattr(record, fact) for fact in facts} | {"rating": record.value}
            for record in player.puzzle_records.order_by("game")
        ],
        "puzzle_tries": batches.read(tries),
        "last_rush": [
            {"game": rush.game, "ends_at": rush.ends_at, "score": rush.score, "misses": rush.misses}
            for rush in Rush.objects.filter(player=player)
        ],
        "mistakes": batches.read(mistakes),
    }
