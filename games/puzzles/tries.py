"""Counts a player's first try at a puzzle, and moves both their ratings."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.security import CodedError
from games.models.puzzle import PuzzleRecord, PuzzleTry, StoredPuzzle
from games.ratings.scale import Strength, after_duel


def locked_record(player: Player, game: str) -> PuzzleRecord:
    """The player's record, for a transaction. Their other tabs, and a merge, wait for its end."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values("pk"):
        detail = _("The page was out of date, so nothing was done. Open it again, and retry.")
        raise CodedError(409, "player_changed", detail)
    return PuzzleRecord.objects.get_or_create(player=player, game=game)[0]


def record_of(player: Player | None, game: str) -> PuzzleRecord:
    """Where the player has none, it is a newcomer's."""
    found = player.puzzle_records.filter(game=game).first() if player else None
    return found or PuzzleRecord(game=game)


def tried_by(player_id: int) -> Exists:
    """A condition on puzzles."""
    return Exists(PuzzleTry.objects.filter(player=player_id, puzzle=OuterRef("pk")))


@transaction.atomic
def count(*, player: Player, puzzle: StoredPuzzle, move: str, is_solved: bool) -> PuzzleTry:
    """Rates the try if it is the player's first at this puzzle. Returns the first."""
    record = locked_record(player, puzzle.game)
    first, is_new = note(record, puzzle, move, is_solved)
    if is_new:
        before = record.value
        _rate(record, puzzle, is_solved, moves_puzzle=not player.is_banned)
        first.change = record.value - before
        first.save(update_fields=["change"])
        record.save()
    return first


def note(
    record: PuzzleRecord, puzzle: StoredPuzzle, move: str, is_solved: bool
) -> tuple[PuzzleTry, bool]:
    """Stores a try unless there is one, and says whether it did. The caller saves the record."""
    first, is_new = PuzzleTry.objects.get_or_create(
        player_id=record.player_id, puzzle=puzzle, defaults={"move": move, "is_solved": is_solved}
    )
    record.seen += is_new
    record.tried_at = timezone.now()
    return first, is_new


def _rate(record: PuzzleRecord, puzzle: StoredPuzzle, is_solved: bool, moves_puzzle: bool) -> None:
    """A try is a duel between the player and the puzzle."""
    latest = StoredPuzzle.objects.select_for_update(no_key=True)
    puzzle.refresh_from_db(fields=["rating", "sigma", "tries"], from_queryset=latest)
    own, its = Strength(record.mu, record.sigma), Strength(puzzle.rating, puzzle.sigma)
    record.mu, record.sigma = after_duel(own, its, is_won=is_solved)
    record.tries += 1
    record.solved += is_solved
    if moves_puzzle:
        puzzle.rating, puzzle.sigma = after_duel(its, own, is_won=not is_solved)
        puzzle.tries += 1
        puzzle.save(update_fields=["rating", "sigma", "tries"])
