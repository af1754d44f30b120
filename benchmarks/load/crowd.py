"""Simulated players over HTTP and sockets, light enough to run a thousand on one core."""

import asyncio
import gzip
import json
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load.connection import HOST, PATIENCE_SECONDS, Connection, Reply

R = TypeVar("R")


async def open_socket(port: int, path: str, cookie: str = "") -> ClientConnection:
    return await connect(
        f"ws://{HOST}:{port}{path}",
        additional_headers={"Cookie": cookie, "Origin": f"http://{HOST}:{port}"},
        compression=None,
        open_timeout=PATIENCE_SECONDS,
        ping_interval=None,
        max_queue=None,
        proxy=None,
    )


async def receive(socket: ClientConnection, kind: str) -> dict[str, Any]:
    async with asyncio.timeout(PATIENCE_SECONDS):
        message: dict[str, Any] = json.loads(await socket.recv())
        if message["type"] == "countdown":
            message = json.loads(await socket.recv())
    if message["type"] != kind:
        raise RuntimeError(f"expected {kind}, got {message}")
    return message


async def spread(seconds: float, jobs: Sequence[Callable[[], Awaitable[R]]]) -> list[R]:
    """Starts the jobs evenly over the time, whether or not earlier ones have ended."""

    async def at(delay: float, job: Callable[[], Awaitable[R]]) -> R:
        await asyncio.sleep(delay)
        return await job()

    return await asyncio.gather(*(at(seconds * n / len(jobs), job) for n, job in enumerate(jobs)))


@dataclass
class Player:
    socket: ClientConnection
    line: Sequence[str]
    seq: int = 0

    async def burst(self, count: int) -> None:
        for _ in range(count):
            await self._send_next()
        for _ in range(count):
            await receive(self.socket, "ack")

    async def play(self, moves: int) -> list[float]:
        """Makes a move a second. Returns the time from when each was due to its acknowledgement."""
        first, waits = time.perf_counter(), []
        for n in range(moves):
            await asyncio.sleep(first + n - time.perf_counter())
            await self._send_next()
            await receive(self.socket, "ack")
            waits.append(time.perf_counter() - first - n)
        return waits

    async def play_until(self, work: asyncio.Future[Any]) -> list[float]:
        """Makes a move a second until the work is done, and at least one move."""
        waits: list[float] = []
        while not (waits and work.done()):
            waits += await self.play(1)
            await asyncio.sleep(1 - waits[-1] % 1)
        return waits

    async def _send_next(self) -> None:
        self.seq += 1
        move = {"type": "move", "seq": self.seq, "move": self.line[self.seq - 1], "epoch": 0}
        await self.socket.send(json.dumps(move))


class Guest:
    def __init__(self, port: int) -> None:
        self._port = port
        self._cookies: dict[str, str] = {}

    async def enter(self, game: str) -> None:
        date = (await self._ask("GET", "today"))["date"]
        self._path = (await self._ask("POST", f"dailies/{game}/{date}/run"))["socket"]

    async def visit(self) -> None:
        await self._ask("GET", "today")

    async def find_duel(self, game: str) -> dict[str, Any]:
        duel: dict[str, Any] = await self._ask("POST", "duels", json.dumps({"game": game}))
        self._path = duel["socket"]
        return duel

    async def plan(self, plan: dict[str, Any]) -> str:
        return str((await self._ask("POST", "tournaments", json.dumps(plan)))["id"])

    async def in_tournament(self, key: str, route: str, **body: Any) -> dict[str, Any]:
        answer: dict[str, Any] = await self._ask(
            "POST", f"tournaments/{key}/{route}", json.dumps(body)
        )
        if route.startswith("run"):
            self._path = answer["socket"]
        return answer

    async def follow(self, path: str) -> ClientConnection:
        return await open_socket(self._port, path, self._cookie)

    async def connect(self) -> tuple[ClientConnection, dict[str, Any]]:
        socket = await open_socket(self._port, self._path, self._cookie)
        return socket, await receive(socket, "state")

    @property
    def _cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items() if value)

    async def send(
        self, on: Connection, method: str, path: str, headers: str = "", sent: str = ""
    ) -> Reply:
        headers += f"Cookie: {self._cookie}\r\n" if self._cookies else ""
        headers += f"X-CSRFToken: {self._cookies['csrftoken']}\r\n" if method != "GET" else ""
        reply = await on.ask(method, path, headers, sent)
        self._cookies |= reply.cookies
        return reply

    async def _ask(self, method: str, route: str, sent: str = "") -> Any:
        with closing(Connection(self._port)) as connection:
            return self._read(await self.send(connection, method, f"/api/v1/{route}", sent=sent))

    @staticmethod
    def _read(reply: Reply) -> Any:
        if reply.status != 200:
            raise RuntimeError(f"the answer was {reply.status}")
        return json.loads(gzip.decompress(reply.body) if reply.is_gzipped else reply.body)
