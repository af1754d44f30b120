"""Simulated players who ask for all that Chromium does, from a daily's address to its cards."""

import asyncio
import json
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import sync_playwright
from websockets.asyncio.client import ClientConnection

from benchmarks.load.connection import Connection
from benchmarks.load.crowd import Guest, receive
from tests.support.processes.programs import require_program

_CONNECTIONS = 6
# As in `site.js`.
_SETTLE_SECONDS = 1.5
_OFFLINE = "X-Offline-Copy: 1\r\n"
_DEALS = json.dumps({"wanted": [6] * 5, "without": []})


@dataclass
class Visit:
    """What a browser asked for."""

    game: str
    page: str
    files: list[str]
    routes: list[str]
    start: str
    board: str


def record(site: Any, game: str) -> Visit:
    asked, sockets, address = list[tuple[str, str]](), list[str](), f"/{game}/daily/"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=require_program("chromium-headless-shell", "chromium", "google-chrome")
        )
        page = browser.new_context(service_workers="block").new_page()
        page.on("request", lambda request: asked.append((request.method, request.url)))
        page.on("websocket", lambda socket: sockets.append(socket.url))
        page.goto(site.url + address)
        page.locator("#leaderboard.live").wait_for(state="attached")
        page.click("#start")
        page.wait_for_selector("#board .card")
        page.wait_for_timeout(500)
    gets = [url.removeprefix(site.url) for method, url in dict.fromkeys(asked) if method == "GET"]
    return Visit(
        game,
        address,
        files=[path for path in gets if path.startswith("/static/")],
        routes=[path for path in gets if path.startswith("/api/")],
        start=next(url.removeprefix(site.url) for _, url in asked if "/run?" in url),
        board=sockets[0].removeprefix(site.url.replace("http", "ws")),
    )


class Browser(Guest):
    async def open_daily(self, visit: Visit, has_files: bool = False) -> None:
        """Loads the page, and presses Start as soon as it is there."""
        with ExitStack() as stack:
            lines = [
                stack.enter_context(closing(Connection(self._port))) for _ in range(_CONNECTIONS)
            ]
            await self._get_all(lines, [visit.page])
            await self._get_all(lines, [] if has_files else visit.files)
            await self._get_all(lines, visit.routes)
            board = await self.follow(visit.board)
            player = f"X-Player: {self._cookies.get('player', 'nobody')}\r\n"
            run = self._read(await self.send(lines[0], "POST", visit.start, player))
            self._path, self._leaving = run["socket"], asyncio.create_task(_read_and_leave(board))

    async def is_put_off(self, visit: Visit) -> bool:
        """Makes the first request for offline use. A browser that is refused makes no more."""
        await asyncio.sleep(_SETTLE_SECONDS)
        with closing(Connection(self._port)) as line:
            path = f"/api/v1/free/{visit.game}/deals"
            return (await self.send(line, "POST", path, _OFFLINE, _DEALS)).status == 503

    async def _get_all(self, lines: Sequence[Connection], paths: Sequence[str]) -> None:
        left = deque(paths)

        async def fetch(line: Connection) -> None:
            while left:
                path = left.popleft()
                if (status := (await self.send(line, "GET", path)).status) != 200:
                    raise RuntimeError(f"{path} gave {status}")

        await asyncio.gather(*map(fetch, lines[: len(paths)]))


async def _read_and_leave(board: ClientConnection) -> None:
    """Start does not wait for the leaderboard."""
    async with board:
        await receive(board, "board")
