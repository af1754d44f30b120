"""Chooses the puzzle of the day, when it is first asked for."""

import datetime

from django.conf import settings
from django.db.models import Count, F
from django.db.models.functions import Abs

from games.common import days
from games.common.lead_games import lead_games
from games.models.deal import current_rules
from games.models.puzzle import DayPuzzle, StoredPuzzle
from games.puzzles import stock

# Something to think about, which a passer-by can still solve.
_RATING = 1400


def puzzle_of(day: datetime.date) -> StoredPuzzle | None:
    """None for a day to come, and for one that had no puzzle or whose rules are not on offer."""
    current = DayPuzzle.objects.filter(current_rules("puzzle__"), date=day).select_related("puzzle")
    chosen = current.first()
    if chosen is None and day == days.today() and (puzzle := _choose(day)):
        DayPuzzle.objects.get_or_create(date=day, defaults={"puzzle": puzzle})
        chosen = current.first()
    return chosen.puzzle if chosen and chosen.puzzle.game in settings.GAMES else None


def _choose(day: datetime.date) -> StoredPuzzle | None:
    """The lead games take turns. One stands in for the other, and any game for both."""
    offered = stock.games_on_offer()
    games = [game for game in lead_games() if game in offered] or offered
    if not games:
        return None
    puzzles = stock.rated(games[day.toordinal() % len(games)]).alias(uses=Count("days"))
    return puzzles.order_by("uses", "tries", Abs(F("rating") - _RATING), "pk").first()
