"""Sets a player's own mistakes as puzzles, and brings each back until it is solved."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common import days
from games.copies import shown
from games.models import Run
from games.models.deal import current_rules
from games.models.puzzle import Mistake
from games.puzzles import solutions
from games.runs import contest
from games.tactics.puzzle import Puzzle

# After a first miss, and after each later one.
RESTS = timedelta(minutes=15), timedelta(days=1)


def of_player(player: Player) -> QuerySet[Mistake]:
    """Without those made under rules that have changed since."""
    deals = ["free_game__deal", *(f"run__{deal}" for deal in Run.DEALS)]
    current = Q(*(current_rules(f"{deal}__") for deal in deals), _connector=Q.OR)
    return player.mistakes.filter(current).select_related("player", *deals)


def is_open(mistake: Mistake) -> bool:
    """Whether its player may see the analysis of its game, as a puzzle shows every card."""
    run = mistake.run
    return run is None or (run.is_over and contest.of(run.contest).may_see_cards(mistake.player))


def next_due(player: Player | None, game: str) -> Mistake | None:
    """The latest, since that game is best remembered."""
    due = _due(of_player(player)).filter(game=game).order_by("-pk") if player else None
    return next(filter(is_open, due.iterator(chunk_size=10)), None) if due is not None else None


def games_due(player: Player | None) -> list[str]:
    games = set(_due(player.mistakes.all()).values_list("game", flat=True)) if player else set()
    return [game for game in settings.GAMES if game in games and next_due(player, game)]


def comes_back_at(player: Player | None, game: str) -> datetime | None:
    """When the first of the missed ones is due again."""
    if player is None:
        return None
    resting = of_player(player).filter(game=game, solved_at=None, due_at__gt=timezone.now())
    return resting.order_by("due_at").values_list("due_at", flat=True).first()


def count_try(mistake: Mistake, *, is_solved: bool) -> None:
    """Only a try at a mistake that is due counts, so a repeat changes nothing."""
    now, due = timezone.now(), _due(Mistake.objects.filter(pk=mistake.pk))
    if is_solved:
        due.update(solved_at=now)
    else:
        due.update(misses=F("misses") + 1, due_at=now + RESTS[min(mistake.misses, len(RESTS) - 1)])


def solution(mistake: Mistake, puzzle: Puzzle) -> dict[str, Any]:
    """While others can still play the deal for a rank, a win is shown no further than one move."""
    run = mistake.run
    if run is None or contest.of(run.contest).is_closed:
        return solutions.solution(puzzle)
    lines = ([*puzzle.moves, move] for move in puzzle.wins)
    shown.note_lines(run.deal, shown.Source.ANALYSIS, lines)
    return solutions.solution(puzzle, shown_of_win=0)


def source(mistake: Mistake) -> dict[str, Any]:
    """The game in which it was made."""
    run, free = mistake.run, mistake.free_game
    if run:
        date = run.daily.date if run.daily else days.day_of(run.finished_at or timezone.now())
        return {"kind": run.kind, "id": run.key, "date": date, "played": mistake.played}
    assert free
    date = days.day_of(free.received_at)
    return {"kind": "free", "id": free.key, "date": date, "played": mistake.played}


def _due(mistakes: QuerySet[Mistake]) -> QuerySet[Mistake]:
    return mistakes.filter(Q(due_at=None) | Q(due_at__lte=timezone.now()), solved_at=None)
