"""The whole result, with every entrant and closed round, for the page and as CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F

from games.dealfiles.tables import guarded
from games.models import Run
from games.models.tournament import Entrant, Round, Score, Tournament
from games.tournaments.view import Snapshot

_OF_A_ROUND = ("points", "result", "seconds", "moves", "percent")


@dataclass(frozen=True)
class Line:
    entrant: Entrant
    name: str | None
    # One for each of the sheet's rounds. None if they were not there.
    scores: list[Score | None]


@dataclass(frozen=True)
class Sheet:
    rounds: Sequence[Round]
    lines: list[Line]


def of(tournament: Tournament) -> Sheet:
    snapshot = Snapshot(tournament)
    rounds = [round for round in snapshot.rounds if round.opens_at and round.closed_at]
    found = Score.objects.filter(round__in=rounds).annotate(run_key=F("run__key"))
    scores = {(score.entrant_id, score.round_id): score for score in found}
    lines = [
        Line(each, snapshot.name_of(each), [scores.get((each.pk, round.pk)) for round in rounds])
        for each in snapshot.listed
    ]
    return Sheet(rounds, lines)


def as_csv(sheet: Sheet) -> str:
    text = io.StringIO()
    # A spreadsheet that splits at semicolons would cut an unquoted name in two.
    rows = csv.writer(text, quoting=csv.QUOTE_ALL)
    columns = (f"round_{round.number}_{name}" for round in sheet.rounds for name in _OF_A_ROUND)
    rows.writerow(["place", "name", "points", "wins", "win_seconds", *columns])
    for line in sheet.lines:
        entrant = line.entrant
        totals = [entrant.points, entrant.wins, _seconds(entrant.win_ms)]
        cells = (
            cell for pair in zip(sheet.rounds, line.scores, strict=True) for cell in _cells(*pair)
        )
        rows.writerow([entrant.place, guarded(line.name or ""), *totals, *cells])
    return text.getvalue()


def _cells(round: Round, score: Score | None) -> list[object]:
    if score is None:
        return [0, "void" if round.is_void else "absent", "", "", ""]
    result = "void" if round.is_void else "gave_the_deal" if score.knew_deal else score.outcome
    if score.outcome == Score.Outcome.HIDDEN:
        return [0, result, "", "", ""]
    return [score.points, result, _seconds(score.ms), score.moves, score.percent]


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.3f}"


def winners_game(tournament: Tournament) -> tuple[str | None, Run] | None:
    """The name of the table's leader, and their best placed win."""
    snapshot = Snapshot(tournament, rows=1)
    for winner in snapshot.listed:
        wins = winner.scores.filter(outcome=Score.Outcome.WON, points__gt=0).exclude(run=None)
        if (best := wins.order_by("place", "-round__number").first()) and best.run:
            return snapshot.name_of(winner), best.run
    return None
