"""Decides whether a win follows a line more closely than an honest win would.

A *miss* is an event of the line that a win lacks, or has out of order. A win is a copy if, over
some start of the line, it has far fewer misses than every independent win of the deal. Where the
deal has few ways to win, some independent win has few misses too, and so nothing is concluded.
`python -m benchmarks.copies` measures the limits below.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from games import engine
from games.copies import events
from games.copies.events import Event

# An event is in order if it comes after the one so many before it. With 0, order does not count.
_GAPS = (0, 5, 2, 1)
# What one miss of the suspect's costs, in misses of the nearest independent win.
_MISS_COST = 2
# A copy has at most so many misses or, in a long line, this share.
_MOST_MISSES, _MOST_MISSED_SHARE = 6, 0.06
# The start must hold this share of the chosen events of the shorter line, and this of the win's.
_LEAST_OF_SHORTER, _LEAST_OF_WIN = 0.65, 0.45
# The lead that is needed over the solver's line, over one other line, and more for ten times as
# many other lines, since each is another chance of a false alarm.
SOLUTION_LEAD, _OTHER_LEAD, _TENFOLD_LEAD = 3.0, 4.0, 5.0
# A player's line wanders more than the solver's, which makes its choices look richer than they are.
_UNSURVEYED_LEAD = 6.0
# A smaller survey than this may lack the nearest way to win, so a lead over it counts for less.
_FULL_SURVEY = 100
# Over a whole line: two events are crossed if they were this far apart and have changed places.
# So many crossings are one miss. These misses are finer, so they cost less and need less lead.
_FAR_APART, _CROSSINGS_A_MISS = 3, 3
_WHOLE_MISS_COST, _WHOLE_LEAD_LESS = 1.5, 1
# With no survey: the bits of choice along a line that prove nothing, by gap, and the further bits
# that are worth one miss.
_FREE_BITS, _BITS_A_MISS = {0: 68, 1: 60}, 8


class Match(NamedTuple):
    length: int  # how many of the line's events were compared
    misses: int
    usual_misses: int  # those of the nearest independent win
    gap: int

    @property
    def lead(self) -> int:
        return self.usual_misses - _MISS_COST * self.misses


def needed_lead(is_solution: bool, other_lines: int, has_survey: bool = True) -> float:
    if is_solution:
        return SOLUTION_LEAD
    least = _OTHER_LEAD if has_survey else _UNSURVEYED_LEAD
    return least + _TENFOLD_LEAD * math.log10(other_lines)


def against_survey(
    win: Sequence[Event],
    line: Sequence[Event],
    survey: Sequence[Sequence[Event]],
    needed: float,
    gaps: Sequence[int] = _GAPS,
) -> Match | None:
    """The clearest way in which the win follows the line, if it has the needed lead."""
    needed = _over(survey, needed)
    ruler = _Ruler(line)
    matches = [match for match in _close_starts(win, ruler) if match.gap in gaps]
    for other in survey:
        if not matches:
            break
        missed = ruler.missed(other)
        nearer = (
            match._replace(
                usual_misses=min(match.usual_misses, _count(missed[match.gap], match.length))
            )
            for match in matches
        )
        matches = [match for match in nearer if match.lead >= needed]
    return _clearest(matches)


def as_a_whole(
    win: Sequence[Event], line: Sequence[Event], survey: Sequence[Sequence[Event]], needed: float
) -> Match | None:
    """A second test, for short lines that honest wins share most events of, as in Penguin.

    Honest wins do whole parts of the line in another order, which crosses many events at once.
    """
    if len(set(line).difference(win)) > _MOST_MISSES:
        return None
    if (misses := _whole_misses(win, line)) > _MOST_MISSES:
        return None
    least = _WHOLE_MISS_COST * misses + _over(survey, needed - _WHOLE_LEAD_LESS)
    usual = min(_whole_misses(other, line) for other in survey)
    is_clear = round(usual - least, 6) >= 0
    return (
        Match(len(line), round(misses), min(len(line), round(usual)), gap=1) if is_clear else None
    )


def _whole_misses(win: Sequence[Event], line: Sequence[Event]) -> float:
    places = {event: at for at, event in enumerate(win)}
    found = [places.get(event, -1) for event in events.chosen(line)]
    crossings = sum(
        earlier > place >= 0
        for at, place in enumerate(found[_FAR_APART:])
        for earlier in found[: at + 1]
    )
    return sum(event not in places for event in line) + crossings / _CROSSINGS_A_MISS


def _over(survey: Sequence[Sequence[Event]], needed: float) -> float:
    return needed / math.sqrt(min(1, len(survey) / _FULL_SURVEY))


def against_choices(
    win: Sequence[Event],
    line: Sequence[Event],
    choices: Callable[[], dict[Event, float]],
    needed: float,
) -> Match | None:
    """The same with no survey, from the win's `choices`. It needs a much longer match."""
    close = [match for match in _close_starts(win, _Ruler(line)) if match.gap in _FREE_BITS]
    bits = choices() if close else {}
    summed = [0.0, *accumulate(bits.get(event, 0) for event in line)]
    matches = (
        match._replace(
            usual_misses=int((summed[match.length] - _FREE_BITS[match.gap]) / _BITS_A_MISS)
        )
        for match in close
    )
    return _clearest(match for match in matches if match.lead >= needed)


def choices(opening: engine.Position, moves: Iterable[str]) -> dict[Event, float]:
    """For each chosen event, the logarithm of how many different things could have been done."""
    bits: dict[Event, float] = {}
    for position, move in events.walk(opening, moves):
        event = events.of_move(position, move)
        if event is not None and event not in bits and not events.is_homeward(event):
            options = {events.of_move(position, other) for other in engine.legal_moves(position)}
            bits[event] = math.log2(len(options))
    return bits


class _Ruler:
    """A line, ready to have wins measured against it."""

    def __init__(self, line: Sequence[Event]) -> None:
        self.line = line
        self.chosen = [at for at, event in enumerate(line) if not events.is_homeward(event)]

    def missed(self, win: Sequence[Event]) -> dict[int, int]:
        """For each gap, a number with a bit for each event of the line that the win misses."""
        places = {event: at for at, event in enumerate(win)}
        found = [places.get(event, -1) for event in self.line]
        absent = sum(1 << at for at, place in enumerate(found) if place < 0)
        missed = {0: absent}
        for gap in _GAPS[1:]:
            pairs = zip(self.chosen, self.chosen[gap:], strict=False)
            missed[gap] = absent | sum(1 << at for before, at in pairs if found[before] > found[at])
        return missed


def _close_starts(win: Sequence[Event], ruler: _Ruler) -> Iterator[Match]:
    """The starts of the line that the win keeps close to. Each ends at a miss, or with the line."""
    own, whole = len(events.chosen(win)), len(ruler.line)
    fewest = math.ceil(max(_LEAST_OF_SHORTER * min(own, len(ruler.chosen)), _LEAST_OF_WIN * own))
    if not 0 < fewest <= len(ruler.chosen):
        return
    for gap, missed in ruler.missed(win).items():
        for length in range(ruler.chosen[fewest - 1] + 1, whole + 1):
            misses = _count(missed, length)
            is_close = misses <= max(_MOST_MISSES, _MOST_MISSED_SHARE * length)
            if is_close and (length == whole or missed >> length & 1):
                yield Match(length, misses, usual_misses=length, gap=gap)


def _count(missed: int, length: int) -> int:
    return (missed & (1 << length) - 1).bit_count()


def _clearest(matches: Iterable[Match]) -> Match | None:
    return max(matches, key=lambda match: match.lead, default=None)
