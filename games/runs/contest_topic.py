"""Polls the contests that are being played, to tell players when one closes or is voided."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone

from games.common.topics import Showing, Topic
from games.models.run import ContestRow
from games.runs import contest
from games.runs.contest import Contest


@dataclass(frozen=True)
class State:
    is_closed: bool
    void_reason: str
    contest: Contest[Any] = field(compare=False)


class Contests(Topic[ContestRow, Showing]):
    """The keys are the contests' rows, which Django compares by model and id."""

    poll_seconds = 2

    def versions(self, followed: Mapping[ContestRow, Set[Showing]]) -> dict[ContestRow, State]:
        states = {}
        for model in {type(row) for row in followed}:
            ids = [row.pk for row in followed if type(row) is model]
            for row in model.objects.filter(pk__in=ids):
                each, now = contest.of(row), timezone.now()
                if not each.is_closed and each.closes_at <= now and each.enforce_deadline(now):
                    row.refresh_from_db()
                states[row] = State(each.is_closed, each.void_reason, each)
        return states
