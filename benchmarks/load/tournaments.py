"""Measures a full tournament's round, with entrants who ask and connect as browsers do."""

import asyncio
import json
import time
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.load import command, scenarios
from benchmarks.load.crowd import Guest, Player, spread
from benchmarks.load.duels import GAME
from benchmarks.sites import empty_site

ENTRANTS, _MOVES, _LIMIT = 500, 12, 60
# As in `round-table.js`.
_MARGIN_SECONDS = 3


def report(on_servers: bool, count: int, is_early: bool = True) -> None:
    with empty_site(on_servers, KABALE_GAMES=GAME) as site:
        site.seed(GAME).python("from tests.support.duels import stock_up; stock_up(1)")
        asyncio.run(_measure(site.start_web(), count, is_early))


async def _measure(site: Any, count: int, is_early: bool) -> None:
    from tests.support.deals import deciding_line  # needs Django

    line, server = deciding_line(GAME), psutil.Process(site.process.pid)
    director, guests = Guest(site.port), [Guest(site.port) for _ in range(count)]
    await spread(count / 200, [guest.visit for guest in (director, *guests)])
    later = datetime.now(UTC) + timedelta(minutes=10)
    rounds = [{"game": GAME, "seconds": _LIMIT}]
    key = await director.plan({"name": "Load", "starts_at": later.isoformat(), "rounds": rounds})

    began = time.perf_counter()
    entries = [
        partial(guest.in_tournament, key, "entry", name=f"No. {n}")
        for n, guest in enumerate(guests)
    ]
    await spread(count / 50, entries)
    print(f"  {count} enter in {time.perf_counter() - began:.1f} s", flush=True)
    follow = [partial(guest.follow, f"/ws/tournaments/{key}") for guest in guests]
    watching = [asyncio.create_task(_ended_at(each)) for each in await spread(count / 300, follow)]

    view = await director.in_tournament(key, "rounds/1/start")
    opens_at = datetime.fromisoformat(view["rounds"][0]["opens_at"]).timestamp()

    async def sit_down(guest: Guest) -> tuple[Player, float]:
        await guest.in_tournament(key, f"run?early={is_early}")
        socket, _ = await guest.connect()
        return Player(socket, line), time.time() - opens_at

    await asyncio.sleep(0 if is_early else opens_at - time.time() + 0.01)
    seconds = opens_at - time.time() - _MARGIN_SECONDS if is_early else 0
    seated = await spread(seconds, [partial(sit_down, guest) for guest in guests])
    waits = [wait for _, wait in seated]
    print(f"  Cards {min(waits):.2f} to {max(waits):.2f} s after the opening", flush=True)
    played = await scenarios.play(server, [player for player, _ in seated], _MOVES)
    waited = command.spread_of(played.waits)
    print(f"  A move: {waited}, {played.cpu_per_move * 1e6:.0f} µs of CPU", flush=True)
    last = max(await asyncio.gather(*watching)) - opens_at - _LIMIT
    print(f"  All time out, and have the table {last:.1f} s after the limit", flush=True)


async def _ended_at(socket: ClientConnection) -> float:
    async for frame in socket:
        if "progress" not in str(frame[:20]) and json.loads(frame)["status"] == "ended":
            break
    return time.time()


if __name__ == "__main__":
    parser = command.parser_for(__doc__, ENTRANTS)
    parser.add_argument("--late", action="store_true", help="all ask for their runs at the opening")
    options = command.begin(parser)
    report(options.database == "postgres", min(options.players, ENTRANTS), not options.late)
