"""The arithmetic of a round's points and of the table."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from games.models.tournament import Entrant, Score


def points_for(*, below: int, is_win: bool) -> int:
    """1 for taking part, 1 for each player placed below, and 1 for a win."""
    return 1 + below + is_win


def score_round(scores: Sequence[Score]) -> None:
    """Sets each place and its points."""
    order = sorted(map(_round_key, scores))
    for score in scores:
        key = _round_key(score)
        score.place = bisect_left(order, key) + 1
        score.points = points_for(
            below=len(order) - bisect_right(order, key), is_win=_is_win(score)
        )


def add_up(entrants: Sequence[Entrant], scores: Iterable[Score]) -> None:
    """Sets the entrants' totals and places from their scored rounds."""
    by_id = {entrant.pk: entrant for entrant in entrants}
    for entrant in entrants:
        entrant.points = entrant.wins = entrant.win_ms = 0
        entrant.has_played = False
    for score in scores:
        entrant = by_id[score.entrant_id]
        entrant.has_played = True
        entrant.points += score.points
        entrant.wins += _is_win(score)
        entrant.win_ms += score.ms if _is_win(score) else 0
    order = sorted(map(_table_key, entrants))
    for entrant in entrants:
        entrant.place = bisect_left(order, _table_key(entrant)) + 1


def _is_win(score: Score) -> bool:
    return score.outcome == Score.Outcome.WON


def _round_key(score: Score) -> tuple[int, int, int]:
    return (0, score.ms, score.moves) if _is_win(score) else (1, -score.percent, score.ms)


def _table_key(entrant: Entrant) -> tuple[int, int, int]:
    return -entrant.points, -entrant.wins, entrant.win_ms
