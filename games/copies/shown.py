"""Records the lines that leave the server while their daily can still be won for a rank.

Call these before the line is sent, and outside any transaction.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from django.conf import settings
from django.utils import timezone

from games.common import days
from games.copies import events
from games.models import Daily, ProvedDeal, Run
from games.models.copying import ShownLine

Source = ShownLine.Source

# A line with fewer moves than this share of par is too short for a win to follow.
_LEAST_OF_PAR = 0.2
# A hint's line replaces the line of an earlier hint that is at most so many events shorter.
_HINT_REACH = 20


def note_solution(deal: ProvedDeal) -> None:
    note_lines(deal, Source.SOLUTION, [deal.proof.split()])


def note_replay(run: Run) -> None:
    """A run that was given up counts too, as it may have stopped just short of the win."""
    if _is_at_stake(run.deal):
        steps = [step.text for step in run.steps()] + run.finish.split()
        line = events.furthest_line(run.deal.opening(), steps)
        _store(run.deal, Source.REPLAY, [line], run)


def note_lines(deal: ProvedDeal, source: Source, lines: Iterable[Sequence[str]]) -> None:
    if _is_at_stake(deal):
        _store(deal, source, lines)


def note_hint(deal: ProvedDeal, line: Sequence[str]) -> None:
    """Takes the moves so far, and those that the hint gives away. The rest are not shown."""
    for row in _store(deal, Source.HINTS, [line]) if _is_at_stake(deal) else []:
        starts = {_digest(row.events[:-cut]) for cut in range(1, _HINT_REACH + 1)}
        shorter = starts - {row.digest}
        ShownLine.objects.filter(deal=deal, source=row.source, digest__in=shorter).delete()


def _is_at_stake(deal: ProvedDeal) -> bool:
    if not settings.FAIR_PLAY or deal.is_public or deal.is_raced:
        return False
    day = Daily.objects.filter(deal=deal).values_list("date", flat=True).first()
    return day is not None and not days.is_ranking_closed(day)


def _store(
    deal: ProvedDeal, source: Source, lines: Iterable[Sequence[str]], run: Run | None = None
) -> list[ShownLine]:
    opening, now = deal.opening(), timezone.now()
    long_enough = (line for line in lines if len(line) >= _LEAST_OF_PAR * deal.par)
    distinct = {
        _digest(shown): shown for shown in map(partial(events.of_line, opening), long_enough)
    }
    solution = events.chosen(events.of_line(opening, deal.proof.split())) if distinct else []
    rows = [
        ShownLine(
            deal=deal,
            source=Source.SOLUTION if _starts(solution, events.chosen(shown)) else source,
            run=run,
            digest=digest,
            outline=f"{events.outline(shown):x}",
            events=shown,
            shown_at=now,
            last_shown_at=now,
        )
        for digest, shown in sorted(distinct.items())
    ]
    return ShownLine.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["deal", "source", "digest"],
        update_fields=["last_shown_at"],
    )


def _starts(whole: list[events.Event], part: list[events.Event]) -> bool:
    return whole[: len(part)] == part


def _digest(shown: list[events.Event]) -> str:
    return events.digest(shown, salt=len(shown))
