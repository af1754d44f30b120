"""Measures the first seconds of a day: many arrive while others play, and then all play."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain, cycle, islice
from typing import Any

from benchmarks.load import browsing, command
from benchmarks.load.browsing import Browser, Visit
from benchmarks.load.command import show, spread_of
from benchmarks.load.costs import Costs
from benchmarks.load.crowd import Player, spread
from benchmarks.load.scenarios import ARRIVAL_SECONDS
from benchmarks.sites import empty_site
from tests.support.processes.site import Site

_GAME, _OTHER_GAME = "penguin", "australian"
_WARM_UP_GUESTS, _MOVES = 60, 10

Arrival = Callable[[Browser], Awaitable[None]]


def report(on_servers: bool, guests: int, processes: int = 1) -> None:
    """With `guests` in each rush, half as many play meanwhile, and 2.5 times as many in the end."""
    with empty_site(on_servers) as first, ExitStack() as running:
        sites = [first.seed(_GAME, _OTHER_GAME).start_web()]
        for _ in range(processes - 1):
            sites.append(running.enter_context(Site(first.folder, **first.environment)).start_web())
        visits = [browsing.record(first, game) for game in (_GAME, _OTHER_GAME)]
        show("A first visit's files", str(len(visits[0].files)))
        asyncio.run(_Day(sites, guests).measure(*visits))


class _Day:
    def __init__(self, sites: Sequence[Any], guests: int) -> None:
        from tests.support.deals import deciding_line  # needs Django

        self._sites, self._guests = sites, guests
        line = deciding_line(_GAME)[:-1]
        self._line = [*line, *["undo"] * len(line)] * 10
        self._offline: list[asyncio.Task[bool]] = []

    async def measure(self, visit: Visit, other_visit: Visit) -> None:
        def by_api(guest: Browser) -> Awaitable[None]:
            return guest.enter(_GAME)

        async def by_page(guest: Browser) -> None:
            await guest.open_daily(visit)
            self._offline.append(asyncio.create_task(guest.is_put_off(visit)))

        await _leave((await self._seat(self._new(_WARM_UP_GUESTS), by_api))[0])
        costs = Costs(self._sites)
        playing, _ = await self._seat(self._new(self._guests // 2), by_api)
        show("A start costs", costs.for_each(len(playing)))

        everyone = playing + await self._rush("New guests", self._new(), by_api, playing)
        browsers = self._new()
        everyone += await self._rush("… with the page", browsers, by_page, playing)
        show("  offline use put off", f"{sum(await asyncio.gather(*self._offline))} times")

        costs = Costs(self._sites)
        waits = await spread(1, [partial(player.play, _MOVES) for player in everyone])
        show(f"{len(everyone):,} players' moves", spread_of(list(chain(*waits))))
        show("A move costs", costs.for_each(len(everyone) * _MOVES))

        await _leave(everyone[len(playing) :])
        again = partial(Browser.open_daily, visit=other_visit, has_files=True)
        await _leave(playing + await self._rush("Players who come back", browsers, again, playing))

    def _new(self, count: int = 0) -> list[Browser]:
        """They take the web processes in turn, as a proxy would give them."""
        return [Browser(site.port) for site in islice(cycle(self._sites), count or self._guests)]

    async def _seat(
        self, guests: list[Browser], arrive: Arrival
    ) -> tuple[list[Player], list[float]]:
        """Each one's wait counts from when they were due, even if this program is late."""
        began, gap = time.perf_counter(), ARRIVAL_SECONDS / self._guests

        async def sit_down(number: int, guest: Browser) -> tuple[Player, float]:
            await arrive(guest)
            socket, _ = await guest.connect()
            return Player(socket, self._line), time.perf_counter() - began - number * gap

        seated = await spread(
            gap * len(guests), [partial(sit_down, *each) for each in enumerate(guests)]
        )
        return [player for player, _ in seated], [wait for _, wait in seated]

    async def _rush(
        self, name: str, guests: list[Browser], arrive: Arrival, playing: list[Player]
    ) -> list[Player]:
        costs, seating = Costs(self._sites), asyncio.create_task(self._seat(guests, arrive))
        acks = await spread(1, [partial(player.play_until, seating) for player in playing])
        players, waits = seating.result()
        show(name, f"cards after {spread_of(waits)}")
        show("  moves meanwhile", spread_of(list(chain(*acks))))
        show("  each, with those moves", costs.for_each(len(guests)))
        return players


async def _leave(players: list[Player]) -> None:
    await asyncio.gather(*(player.socket.close() for player in players))


if __name__ == "__main__":
    parser = command.parser_for(__doc__, players=1000)
    parser.add_argument("--processes", type=int, default=1, choices=range(1, 9), metavar="N")
    options = command.begin(parser)
    report(options.database == "postgres", options.players, options.processes)
