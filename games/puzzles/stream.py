"""Chooses a player's next puzzle, and keeps to it until it is tried."""

import random
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.common import days
from games.models.puzzle import FIRST_RATING, PuzzleRecord, StoredPuzzle
from games.puzzles import stock, tries

# A puzzle this much under the player's rating is solved about two times in three.
_EASIER_BY = 100
_CHOSEN_AMONG = 4


class Turn(NamedTuple):
    puzzle: StoredPuzzle
    # False when the player has tried every puzzle, and gets an old one again.
    is_rated: bool


def turn_of(player: Player | None, game: str, after: StoredPuzzle | None = None) -> Turn | None:
    """None if the game has no puzzle. `after` is the one just tried, which is not repeated."""
    if player is None:
        # Nothing is stored for a visitor, so only a fixed choice survives a reload.
        nearest = _nearest(stock.rated(game), FIRST_RATING - _EASIER_BY)
        return Turn(nearest[0], True) if nearest else None
    if puzzle := _waiting(tries.record_of(player, game)) or _choose(player, game):
        return Turn(puzzle, True)
    old = stock.rated(game).order_by("?")
    puzzle = (old.exclude(pk=after.pk).first() if after else None) or old.first()
    return Turn(puzzle, False) if puzzle else None


def _waiting(record: PuzzleRecord) -> StoredPuzzle | None:
    if record.current_id is None:
        return None
    waiting = stock.rated(record.game).filter(pk=record.current_id)
    return waiting.filter(~tries.tried_by(record.player_id)).first()


def _choose(player: Player, game: str) -> StoredPuzzle | None:
    untried = stock.rated(game).filter(~tries.tried_by(player.pk))
    nearest = _nearest(untried, tries.record_of(player, game).mu - _EASIER_BY)
    if not nearest:
        return None
    with transaction.atomic():
        record = tries.locked_record(player, game)
        # Another tab may have chosen meanwhile.
        record.current = _waiting(record) or random.choice(nearest)
        record.save(update_fields=["current"])
    return record.current


def _nearest(puzzles: QuerySet[StoredPuzzle], rating: float) -> list[StoredPuzzle]:
    """The nearest first. Today's puzzle is left for its own page, unless there is no other."""
    for among in (puzzles.exclude(days__date=days.today()), puzzles):
        easier = among.filter(rating__lt=rating).order_by("-rating", "pk")[:_CHOSEN_AMONG]
        harder = among.filter(rating__gte=rating).order_by("rating", "pk")[:_CHOSEN_AMONG]
        if found := sorted([*easier, *harder], key=lambda puzzle: abs(puzzle.rating - rating)):
            return found[:_CHOSEN_AMONG]
    return []
