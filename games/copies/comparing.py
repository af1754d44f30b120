"""Compares one win with the shown lines of its deal. It does no I/O."""

import heapq
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from games.copies import events, likeness
from games.copies.events import Event
from games.engine import Position

# However many lines were shown, only so many are compared in full.
_SHORTLIST = 6
_RARE_SHARE = 0.25


class Sketch(NamedTuple):
    """What is read of every shown line."""

    pk: int
    is_solution: bool
    outline: int


class Suspect:
    def __init__(self, opening: Position, moves: Sequence[str]) -> None:
        self.events = events.of_line(opening, moves)
        self._choices = cache(partial(likeness.choices, opening, moves))

    def followed(
        self,
        shown: Sequence[Sketch],
        survey: Sequence[Sequence[Event]],
        read: Callable[[list[int]], Mapping[int, Sequence[Event]]],
    ) -> tuple[int, likeness.Match] | None:
        """The id of a line that the win copies, and how. `read` gives lines' events by id."""
        shortlist = self._shortlist(shown, survey)
        lines = read([sketch.pk for sketch in shortlist])
        others = sum(not sketch.is_solution for sketch in shown)
        for pk, is_solution, _ in shortlist:
            needed = likeness.needed_lead(is_solution, others, bool(survey))
            if pk in lines and (match := self.match(lines[pk], survey, needed)):
                return pk, match
        return None

    def _shortlist(
        self, shown: Sequence[Sketch], survey: Sequence[Sequence[Event]]
    ) -> list[Sketch]:
        """The solver's line, and the others that share the most of this win's rare events."""
        own = rare = events.outline(self.events)
        if len(shown) > _SHORTLIST:
            counts, few = Counter(chain(*survey)), _RARE_SHARE * len(survey)
            rare = events.outline(event for event in self.events if counts[event] <= few)

        def closeness(line: Sketch) -> int:
            return 2 * (line.outline & rare).bit_count() + (line.outline & own).bit_count()

        solution = heapq.nlargest(1, (line for line in shown if line.is_solution), closeness)
        others = (line for line in shown if not line.is_solution)
        return solution + heapq.nlargest(_SHORTLIST - 1, others, closeness)

    def match(
        self, line: Sequence[Event], survey: Sequence[Sequence[Event]], needed: float
    ) -> likeness.Match | None:
        if survey:
            found = likeness.against_survey(self.events, line, survey, needed)
            return found or likeness.as_a_whole(self.events, line, survey, needed)
        return likeness.against_choices(self.events, line, self._choices, needed)
