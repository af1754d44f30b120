"""What the web process does with more requests than it has threads."""

import asyncio
import threading

from django.http import HttpResponse

from config.operations.server import requests
from games.common import rush


class Stalled(requests.PooledHandler):
    """A handler whose views wait until `let_go` is set."""

    def __init__(self):
        super().__init__()
        self.let_go = threading.Event()

    def _respond(self, scope, body):
        self.let_go.wait()
        return HttpResponse()

    async def ask(self, *headers):
        sent, inbox = asyncio.Queue(), asyncio.Queue()
        inbox.put_nowait({"type": "http.request"})
        scope = {"method": "POST", "path": "/api/v1/free/golf/deals", "headers": headers}
        await self(scope, inbox.get, sent.put)
        return sent.get_nowait()["status"]


def test_in_a_rush_players_wait_their_turn_and_stocking_for_offline_use_is_put_off(monkeypatch):
    def calm_down():
        fresh = rush.Rush()
        monkeypatch.setattr(rush, "note_arrival", fresh.note_arrival)
        monkeypatch.setattr(rush, "is_on", fresh.is_on)

    async def midnight():
        calm_down()
        handler, can_wait = Stalled(), (b"x-offline-copy", b"1")
        players = [asyncio.create_task(handler.ask()) for _ in range(100)]
        await asyncio.sleep(0)
        stocking = asyncio.create_task(handler.ask(can_wait))
        await asyncio.sleep(0)
        handler.let_go.set()
        assert await stocking == 503
        assert set(await asyncio.gather(*players)) == {200}
        calm_down()
        assert await handler.ask(can_wait) == 200

    asyncio.run(midnight())
