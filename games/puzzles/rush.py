"""The rush: as many puzzles as a player can solve in three minutes, by the server's clock."""

import random
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.common import days
from games.models.puzzle import PuzzleRecord, Rush, StoredPuzzle
from games.puzzles import solutions, stock, tries
from games.tactics.puzzle import Puzzle

LENGTH = timedelta(minutes=3)
# A guess is quicker than a thought, so a miss costs time, and only so many are allowed.
PENALTY, MOST_MISSES = timedelta(seconds=10), 3
FEWEST_PUZZLES = 8
# The puzzles are taken from the easiest to the hardest part of the stock, in so many steps.
_STEPS = 25
_NARROWEST_STEP = 3

Outcome = Literal["right", "wrong", "idle", "late"]


def is_open(game: str) -> bool:
    return stock.rated(game)[FEWEST_PUZZLES - 1 :].exists()


def latest(player: Player | None) -> Rush | None:
    return Rush.objects.select_related("current").filter(player=player).first() if player else None


def is_running(rush: Rush, now: datetime | None = None) -> bool:
    return rush.current_id is not None and (now or timezone.now()) < rush.ends_at


@transaction.atomic
def start(*, player: Player, game: str) -> Rush:
    """Starts a rush. While the player has one running, in any game, gives that one."""
    record = tries.locked_record(player, game)
    if last := latest(player):
        if is_running(last):
            return last
        last.delete()
    rush = Rush(player=player, game=game, best_before=record.best_rush)
    rush.current, rush.ends_at = _choose(rush, record), timezone.now() + LENGTH
    rush.save()
    return rush


def answer(*, rush: Rush, number: int, move: str) -> tuple[Rush, Outcome]:
    """Judges a move in the puzzle of that number, from 1. A repeat gets the first one's outcome."""
    arrived_at = timezone.now()
    with transaction.atomic():
        record = tries.locked_record(rush.player, rush.game)
        present = Rush.objects.filter(pk=rush.pk).first()
        if present is None:
            rush.current = None  # a new one has taken its place
            return rush, "late"
        rush = present
        if number <= len(rush.answers):
            return rush, "right" if rush.answers[number - 1][2] else "wrong"
        if not (rush.current and is_running(rush, arrived_at) and number == len(rush.answers) + 1):
            return rush, "late"
        move, verdict = solutions.judge(Puzzle.from_json(rush.current.content), move)
        if verdict != "idle":
            _score(rush, record, rush.current, move, is_solved=verdict == "right")
    return rush, verdict


def give_up(rush: Rush) -> None:
    with transaction.atomic():
        tries.locked_record(rush.player, rush.game)
        Rush.objects.filter(pk=rush.pk).update(current=None)
    rush.current = None


def missed(rush: Rush) -> list[tuple[StoredPuzzle, str]]:
    """The puzzles that were answered wrongly, each with the move."""
    moves = {puzzle: move for puzzle, move, is_solved in rush.answers if not is_solved}
    found = stock.rated(rush.game).in_bulk(moves)
    return [(found[puzzle], move) for puzzle, move in moves.items() if puzzle in found]


def _score(
    rush: Rush, record: PuzzleRecord, puzzle: StoredPuzzle, move: str, *, is_solved: bool
) -> None:
    # The player now knows something of its answer, so it must not be rated for them later.
    tries.note(record, puzzle, move, is_solved)
    rush.answers.append([puzzle.pk, move, is_solved])
    if not is_solved:
        rush.ends_at -= PENALTY
    rush.current = _choose(rush, record) if rush.misses < MOST_MISSES else None
    rush.save()
    # The best follows every answer, so a rush needs nothing done at its end.
    if rush.score > record.best_rush:
        record.best_rush, record.best_rush_at = rush.score, timezone.now()
    record.save()


def _choose(rush: Rush, record: PuzzleRecord) -> StoredPuzzle | None:
    """One of the next step up, and a new one to the player if the step has any.

    None comes twice. The stream's waiting puzzle is left out, or a rush could be used to dodge it.
    """
    taken = [record.current_id or 0, *(puzzle for puzzle, *_ in rush.answers)]
    left = stock.rated(rush.game).exclude(pk__in=taken).exclude(days__date=days.today())
    count = left.count()
    first = count * min(len(rush.answers), _STEPS - 1) // _STEPS
    ordered = left.order_by("rating", "pk").values_list("pk", flat=True)
    step = list(ordered[first : first + max(count // _STEPS, _NARROWEST_STEP)])
    untried = left.filter(~tries.tried_by(record.player_id), pk__in=step)
    choices = list(untried.values_list("pk", flat=True)) or step
    return StoredPuzzle.objects.get(pk=random.choice(choices)) if choices else None
