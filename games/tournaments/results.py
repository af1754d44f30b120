"""Stores what each run achieved, and the points and places that follow from it.

Points are always counted from the stored scores and never from the runs, which a merge or a
deletion can move or remove.
"""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from games.models import Run
from games.models.tournament import Entrant, Round, Score, Tournament
from games.runs import progress
from games.tournaments import scoring

Outcome = Score.Outcome
Row = TypeVar("Row", Score, Entrant)

_POINTS = ("place", "points")
_TOTALS = ("place", "points", "wins", "win_ms", "has_played")


def measure(round: Round) -> list[Score]:
    """The round's ended runs as unsaved scores. It replays them, so hold no lock."""
    assert round.deal is not None
    opening, scores = round.deal.opening(), []
    for score in round.scores.select_related("run").exclude(run__status=Run.Status.PLAYING):
        if (run := score.run) and run.status == Run.Status.WON:
            score.percent, score.ms = 100, run.ms or 0
        elif run:
            in_time = (step for step in run.steps() if step.ms <= round.seconds * 1000)
            score.percent, score.ms = progress.furthest(opening, in_time)
        scores.append(score)
    return scores


def store(round: Round, measured: Sequence[Score]) -> None:
    """Saves a closing round's scores. Needs the tournament's lock."""
    _save(measured, ("percent", "ms"))
    round.scores.filter(run=None).update(outcome=Outcome.IDLE)
    judge(round)


def judge(round: Round) -> None:
    """Sets the outcomes from the runs as moderators have left them. Needs the tournament's lock."""
    scores = list(round.scores.exclude(run=None).select_related("run"))
    for score in scores:
        assert score.run is not None
        score.outcome, score.moves = _outcome(score.run, round), score.run.moves or 0
    _save(scores, ("outcome", "moves"))


def recount(tournament: Tournament) -> None:
    """Needs the tournament's lock."""
    entrants = list(tournament.entrants.listed())
    listed = {entrant.pk for entrant in entrants}
    rounds = dict(tournament.rounds.exclude(closed_at=None).values_list("pk", "is_void"))
    scores = list(Score.objects.filter(round__in=rounds).order_by("round_id"))
    points_of, totals_of = attrgetter(*_POINTS), attrgetter(*_TOTALS)
    points = [points_of(score) for score in scores]
    totals = [totals_of(entrant) for entrant in entrants]
    counted = []
    for score in scores:
        score.place, score.points = None, 0
        is_ranked = score.entrant_id in listed and not score.knew_deal
        if is_ranked and score.is_shown and not rounds[score.round_id]:
            counted.append(score)
    for _, of_round in groupby(counted, attrgetter("round_id")):
        scoring.score_round(list(of_round))
    scoring.add_up(entrants, counted)
    _save([s for s, was in zip(scores, points, strict=True) if points_of(s) != was], _POINTS)
    _save([e for e, was in zip(entrants, totals, strict=True) if totals_of(e) != was], _TOTALS)


def _outcome(run: Run, round: Round) -> Score.Outcome:
    if run.review == Run.Review.HIDDEN:
        return Outcome.HIDDEN
    if run.status == Run.Status.WON:
        return Outcome.HELD if run.review == Run.Review.HELD else Outcome.WON
    first_ms = run.log.partition(":")[0]
    has_moved = bool(first_ms) and int(first_ms) <= round.seconds * 1000
    return Outcome.UNFINISHED if has_moved else Outcome.IDLE


def _save(rows: Sequence[Row], fields: Sequence[str]) -> None:
    """An upsert, since `bulk_update` would hold the write lock many times as long."""
    if rows:
        type(rows[0]).objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )
