"""Tells players at the table what happens to their contest: a voided day, or a race's end."""

from collections.abc import Mapping, Set
from typing import Protocol

from django.utils import timezone

from games.live.polling import Poller
from games.models import Daily
from games.services import race_ending
from games.services.threads import in_thread

_POLL_SECONDS = 2


class Table(Protocol):
    daily_id: int | None
    race_id: int | None

    async def follow_contest(self, voided: Mapping[int, str], closed_races: Set[int]) -> None:
        """`voided` has the reason for each voided daily."""


def _read(dailies: set[int], races: set[int]) -> tuple[dict[int, str], set[int]]:
    voided = Daily.objects.filter(pk__in=dailies).exclude(void_reason="")
    reasons = dict(voided.values_list("pk", "void_reason"))
    return reasons, race_ending.end_overdue(races, timezone.now())


async def _look(tables: list[Table]) -> None:
    dailies = {table.daily_id for table in tables if table.daily_id}
    races = {table.race_id for table in tables if table.race_id}
    news = await in_thread(_read, dailies, races)
    for table in tables:
        await table.follow_contest(*news)


poller = Poller("Contests", _POLL_SECONDS, _look)
