"""Waits for a rival. One loop in each web process runs the rounds for all of its requests."""

import asyncio
from collections.abc import Mapping, Set
from typing import Literal

from games.common import turns
from games.common.topics import Topic
from games.duels import starting, view
from games.models.duel import Side, Ticket

# Reached only when the database is slow or silent.
_DEADLINE_SECONDS = starting.TICKET_LASTS.total_seconds() + 1

_Answer = Side | Literal["waiting"] | None


class _Waiter:
    def __init__(self) -> None:
        self.side: asyncio.Future[Side | None] = asyncio.get_running_loop().create_future()

    async def show(self, answer: _Answer) -> None:
        if not isinstance(answer, str) and not self.side.done():
            self.side.set_result(answer)


class _Tickets(Topic[int, _Waiter]):
    """The keys are players' ids."""

    poll_seconds = 0.1

    def versions(self, followed: Mapping[int, Set[_Waiter]]) -> dict[int, _Answer]:
        starting.run_round()
        # Tickets are read first, as another process may turn one into a duel at any moment.
        tickets = Ticket.objects.filter(player__in=list(followed)).values_list("player", flat=True)
        answers: dict[int, _Answer] = dict.fromkeys(tickets, "waiting")
        if served := followed.keys() - answers.keys():
            sides = view.with_details(starting.open_sides(served))
            answers |= {side.run.player_id: side for side in sides}
        return answers


_tickets = _Tickets()


async def wait_for_rival(player_id: int) -> Side | None:
    """The player's side of their new duel, or None if their ticket was dropped."""
    turns.give_back()
    waiter = _Waiter()
    await _tickets.follow(player_id, waiter)
    try:
        return await asyncio.wait_for(waiter.side, _DEADLINE_SECONDS)
    except TimeoutError:
        return None
    finally:
        _tickets.unfollow(player_id, waiter)
