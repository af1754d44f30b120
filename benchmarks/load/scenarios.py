"""The scenarios of the load benchmark. Each returns what it measured."""

import asyncio
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

import psutil

from benchmarks.load.crowd import Guest, Player, open_socket, receive, spread

ARRIVAL_SECONDS = 10
_FINISHES = 5
_RESUMES = 15


@dataclass
class Midnight:
    players: list[Player]
    errors: list[str]
    deals: int
    waits: list[float]


@dataclass
class Play:
    cpu_per_move: float
    waits: list[float]


async def warm_up(port: int, game: str, guests: int) -> None:
    """Makes a few visits, so that the server's start-up work is not measured."""

    async def visit() -> None:
        guest = Guest(port)
        await guest.enter(game)
        socket, _ = await guest.connect()
        await socket.close()

    await spread(0, [visit] * guests)


async def midnight(port: int, game: str, line: Sequence[str], guests: int) -> Midnight:
    """New guests each load the day, open a run and get their cards."""
    found, layouts = Midnight([], [], 0, []), set()

    async def arrive() -> None:
        guest, began = Guest(port), time.perf_counter()
        try:
            await guest.enter(game)
            socket, state = await guest.connect()
        except Exception as error:
            found.errors.append(repr(error))
            return
        found.waits.append(time.perf_counter() - began)
        found.players.append(Player(socket, line))
        layouts.add(str(state["piles"]))

    await spread(ARRIVAL_SECONDS, [arrive] * guests)
    found.deals = len(layouts)
    return found


async def play(server: psutil.Process, players: list[Player], moves: int) -> Play:
    before = sum(server.cpu_times()[:2])
    waits = await spread(1, [partial(player.play, moves) for player in players])
    spent = sum(server.cpu_times()[:2]) - before
    return Play(spent / (moves * len(players)), list(chain(*waits)))


async def baseline(
    server: psutil.Process, port: int, path: str, line: Sequence[str], players: int, moves: int
) -> Play:
    sockets = await spread(players / 250, [partial(open_socket, port, path)] * players)
    played = await play(server, [Player(socket, line) for socket in sockets], moves)
    await asyncio.gather(*(socket.close() for socket in sockets))
    return played


async def finishes(
    server: psutil.Process, port: int, board: str, players: list[Player], watchers: int
) -> tuple[list[float], Play]:
    """How long each of a few wins took to reach the last watcher, while the others played on."""
    winners, others = players[:_FINISHES], players[_FINISHES:]
    for winner in winners:
        await winner.burst(len(winner.line) - 1 - winner.seq)
    sockets = await spread(watchers / 500, [partial(open_socket, port, board)] * watchers)
    await asyncio.gather(*(receive(socket, "board") for socket in sockets))

    playing, delays = asyncio.create_task(play(server, others, 2 * _FINISHES)), []
    for winner in winners:
        await asyncio.sleep(1.13)  # out of step with the boards' once-a-second updates
        sent = time.perf_counter()
        await winner.burst(1)
        await asyncio.gather(*(receive(socket, "board") for socket in sockets))
        delays.append(time.perf_counter() - sent)
    played = await playing
    await asyncio.gather(*(socket.close() for socket in sockets))
    return delays, played


async def everyone_wins(players: list[Player]) -> float:
    """Wins a second on one board, when all who are one move from winning make it at once."""

    async def win(player: Player) -> None:
        await player.burst(1)
        await receive(player.socket, "won")

    left, began = [p for p in players if p.seq < len(p.line)], time.perf_counter()
    await asyncio.gather(*map(win, left))
    return len(left) / (time.perf_counter() - began)


async def resume(port: int, game: str, line: Sequence[str], steps: int) -> float:
    """The median time from connecting to the cards, for a run of so many moves and undos."""
    there_and_back = [*line[:-1], *["undo"] * (len(line) - 1)]
    guest, times = Guest(port), []
    await guest.enter(game)
    socket, _ = await guest.connect()
    await Player(socket, there_and_back * steps).burst(steps)
    for _repeat in range(_RESUMES):
        await socket.close()
        began = time.perf_counter()
        socket, _ = await guest.connect()
        times.append(time.perf_counter() - began)
    await socket.close()
    return statistics.median(times)
