"""Measures a rush of players who ask for duels, and a duel's move beside a daily's."""

import asyncio
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple

import psutil

from benchmarks.load import command, scenarios
from benchmarks.load.crowd import Guest, Player, spread
from benchmarks.sites import empty_site

# Golf ignores suits, so one known line wins as many different deals as are needed.
GAME = "golf"
PLAYERS, _RUSH = 400, 200
_ROUNDS, _MOVES = 3, 8


class _Duellist(NamedTuple):
    guest: Guest
    player: Player
    duel: dict[str, Any]
    waited: float


def report(on_servers: bool, players: int) -> None:
    with empty_site(on_servers, KABALE_GAMES=GAME) as site:
        deals = _RUSH + players
        site.seed(GAME).python(f"from tests.support.duels import stock_up; stock_up({deals})")
        asyncio.run(_measure(site.start_web(), players))


async def _measure(site: Any, count: int) -> None:
    from tests.support.deals import deciding_line  # needs Django

    line, server = deciding_line(GAME), psutil.Process(site.process.pid)
    await scenarios.warm_up(site.port, GAME, 20)
    await _close(await _duellists(site.port, line, 20, seconds=1))

    rush = await _duellists(site.port, line, _RUSH, seconds=1)
    waits, kinds = [one.waited for one in rush], Counter(one.duel["rival"]["kind"] for one in rush)
    times = f"median {statistics.median(waits):.2f} s, the last {max(waits):.2f} s"
    print(f"  {_RUSH} new guests ask in 1 s: cards after {times}; {dict(kinds)}", flush=True)
    await _close(rush)

    # The kinds take turns, as a machine's speed drifts. Only the sockets being measured are open.
    duellists = await _duellists(site.port, line, count, seconds=count / 40)
    await _close(duellists)
    dailies = [Guest(site.port) for _ in range(count)]
    await spread(count / 100, [partial(guest.enter, GAME) for guest in dailies])
    guests, news = [one.guest for one in duellists], [one.duel["news"] for one in duellists]
    costs = defaultdict(list)
    for _ in range(_ROUNDS):
        for name, group, paths in (
            ("daily", dailies, []),
            ("duel", guests, []),
            ("duel, following the rival", guests, news),
        ):
            async with _at_the_table(group, paths, line) as players:
                costs[name].append((await scenarios.play(server, players, _MOVES)).cpu_per_move)
    daily = statistics.median(costs.pop("daily"))
    for name, cost in ((name, statistics.median(each)) for name, each in costs.items()):
        cpu = f"{cost * 1e6:.0f} µs against {daily * 1e6:.0f} µs"
        print(f"  CPU a move of a {name} / a daily: {cost / daily:.2f} ({cpu})", flush=True)


async def _duellists(port: int, line: list[str], count: int, seconds: float) -> list[_Duellist]:
    """New guests, who have loaded a page, each ask for a duel and get its cards."""
    guests = [Guest(port) for _ in range(count)]
    await spread(0, [guest.visit for guest in guests])
    waiting = iter(guests)

    async def ask() -> _Duellist:
        guest, began = next(waiting), time.perf_counter()
        duel = await guest.find_duel(GAME)
        socket, _ = await guest.connect()
        return _Duellist(guest, Player(socket, line), duel, time.perf_counter() - began)

    return await spread(seconds, [ask] * count)


async def _close(duellists: list[_Duellist]) -> None:
    await asyncio.gather(*(one.player.socket.close() for one in duellists))


@asynccontextmanager
async def _at_the_table(
    guests: list[Guest], news: list[str], line: list[str]
) -> AsyncIterator[list[Player]]:
    """Connects the guests at the start of their deals, so that every kind makes the same moves."""
    players = []
    for socket, state in await spread(len(guests) / 300, [guest.connect for guest in guests]):
        players.append(Player(socket, [""] * state["seq"] + ["restart", *line], state["seq"]))
        await players[-1].burst(1)
    following = [await guest.follow(path) for guest, path in zip(guests, news, strict=False)]
    await asyncio.sleep(2)
    yield players
    await asyncio.gather(*(each.close() for each in (*following, *(p.socket for p in players))))


if __name__ == "__main__":
    options = command.begin(command.parser_for(__doc__, PLAYERS))
    report(options.database == "postgres", options.players)
