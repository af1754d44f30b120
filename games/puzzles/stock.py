"""Stores mined puzzles, and says which game needs the next one."""

import hashlib
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, QuerySet
from django.utils import timezone

from games.common.lead_games import lead_games
from games.engine import all_variants
from games.models.deal import count_by_game, current_rules
from games.models.puzzle import PuzzleRecord, StoredPuzzle
from games.tactics.puzzle import Puzzle

Use = StoredPuzzle.Use

# A game's first puzzles are all rated. A lead game gets so many before another game gets any.
FIRST = 12
# After those, one puzzle in so many goes to the offline stock, until that is full.
_OFFLINE_EVERY, OFFLINE = 4, 30
# How many rated puzzles a game keeps that its keenest player has not seen, and the most in all.
LEAD_SPARE, SPARE, MOST = 300, 100, 5000
_KEEN_FOR = timedelta(days=14)


def rated(game: str) -> QuerySet[StoredPuzzle]:
    return _current(game).filter(use=Use.RATED)


def offline(game: str) -> QuerySet[StoredPuzzle]:
    return _current(game).filter(use=Use.OFFLINE)


def _current(game: str) -> QuerySet[StoredPuzzle]:
    """A puzzle's answers hold only under the rules that it was mined under."""
    variant = all_variants().get(game)
    return StoredPuzzle.objects.filter(game=game, rules_digest=variant and variant.digest)


def games_on_offer() -> list[str]:
    """The site's variants that have a rated puzzle."""
    found = {game: Exists(rated(game)) for game in settings.GAMES}
    flags = StoredPuzzle.objects.values_list(*found.values()).first()
    return [game for game, has_any in zip(found, flags or (), strict=False) if has_any]


def add(puzzle: Puzzle) -> StoredPuzzle | None:
    """Stores the puzzle, for rated or for offline play. Returns None if it is there already."""
    position = puzzle.position
    piles = sorted(position.piles.items())
    deal_digest = _digest(puzzle.game, puzzle.deck)
    stored, is_new = StoredPuzzle.objects.get_or_create(
        digest=_digest(deal_digest, piles, position.redeals),
        defaults={
            "game": puzzle.game,
            "rules_digest": position.variant.digest,
            "use": _use_for(puzzle.game, deal_digest),
            "deal_digest": deal_digest,
            "content": puzzle.to_json(),
            "rating": puzzle.rating,
        },
    )
    return stored if is_new else None


def most_needed(games: Collection[str]) -> str | None:
    """The one of these games that most needs another puzzle, or None if all have enough."""
    counts = count_by_game(StoredPuzzle.objects.filter(current_rules(), use=Use.RATED), games)
    needs = {game: need for game in games if (need := _need(game, counts[game]))}
    return min(needs, key=needs.__getitem__, default=None)


def _need(game: str, count: int) -> tuple[int, float] | None:
    """The lower, the more urgent."""
    is_lead = game in lead_games()
    if is_lead and count < FIRST:
        return 0, count
    if count == 0:
        return 1, 0
    if count >= MOST:
        return None
    filled = (count - _most_seen(game)) / (LEAD_SPARE if is_lead else SPARE)
    return (2, filled) if filled < 1 else None


def _most_seen(game: str) -> int:
    keen = PuzzleRecord.objects.filter(
        game=game, tried_at__gt=timezone.now() - _KEEN_FOR, player__is_banned=False
    )
    # One step in an index, where a maximum by variant would read every record.
    return keen.order_by("-seen").values_list("seen", flat=True).first() or 0


def _use_for(game: str, deal_digest: str) -> str:
    # An offline puzzle's answers could give away a rated puzzle of the same deal.
    same_deal = StoredPuzzle.objects.filter(deal_digest=deal_digest)
    if use := same_deal.values_list("use", flat=True).first():
        return use
    earned = (rated(game).count() - FIRST) // (_OFFLINE_EVERY - 1) + 1
    return Use.OFFLINE if offline(game).count() < min(earned, OFFLINE) else Use.RATED


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()
