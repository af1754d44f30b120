"""Finds the shown line that a win follows, if any. It needs only the database."""

from datetime import datetime

from pydantic import BaseModel

from games.copies import likeness
from games.copies.comparing import Sketch, Suspect
from games.copies.events import Event
from games.models import Run
from games.models.copying import ShownLine, Survey

# Only the lines that were shown most lately are read, which bounds the cost of a win.
MOST_LINES = 5000


class Evidence(BaseModel):
    """Why a win was taken for a copy. It is stored with the run."""

    source: ShownLine.Source
    run: int | None  # whose replay it was
    shown_at: datetime
    length: int
    shared: int
    usual: int
    is_in_order: bool
    wins: int  # the size of the survey


def evidence_of(run: Run) -> Evidence | None:
    return Evidence.model_validate(run.copy_evidence) if run.copy_evidence else None


def judge(run: Run, suspect: Suspect) -> Evidence | None:
    """Makes one query if nothing was shown before the win, and three otherwise."""
    before = ShownLine.objects.filter(deal=run.deal, shown_at__lte=run.finished_at)
    rows = before.order_by("-last_shown_at").values_list("pk", "source", "outline")[:MOST_LINES]
    solution = ShownLine.Source.SOLUTION.value
    shown = [Sketch(pk, source == solution, int(outline, 16)) for pk, source, outline in rows]
    if not shown:
        return None
    survey, lines = _survey(run), dict[int, ShownLine]()

    def read(ids: list[int]) -> dict[int, list[Event]]:
        lines.update(ShownLine.objects.in_bulk(ids))
        return {pk: line.events for pk, line in lines.items()}

    if not (found := suspect.followed(shown, survey, read)):
        return None
    line, match = lines[found[0]], found[1]
    return Evidence(
        source=ShownLine.Source(line.source),
        run=line.run_id,
        shown_at=line.shown_at,
        length=match.length,
        shared=match.length - match.misses,
        usual=match.length - match.usual_misses,
        is_in_order=match.gap > 0,
        wins=len(survey),
    )


def is_distinctive(run: Run, suspect: Suspect) -> bool:
    """Whether another player would hardly find this win's very line by themselves."""
    return suspect.match(suspect.events, _survey(run), likeness.SOLUTION_LEAD) is not None


def _survey(run: Run) -> list[list[Event]]:
    return Survey.objects.filter(deal=run.deal).values_list("wins", flat=True).first() or []
