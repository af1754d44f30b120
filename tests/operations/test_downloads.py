"""A long file goes out in parts, no faster than it is read."""

import asyncio
from types import SimpleNamespace

import pytest

from accounts.downloads import MOST_IN_MEMORY
from config.operations.server import backpressure

GAMES = 6000


def test_a_long_export_comes_whole_with_and_without_compression(live_site, bot):
    run = bot.enter("penguin")["id"]
    live_site.python(
        "from tests.support.histories import add_free_games\n"
        f"add_free_games(Run.objects.get(key='{run}').player, {GAMES})"
    )
    for encoding in "gzip", "identity":
        answer = bot.http.get("me/export", headers={"Accept-Encoding": encoding})
        assert len(answer.content) > MOST_IN_MEMORY
        assert len(answer.json()["free_games"]) == GAMES
        assert "no-store" in answer.headers["Cache-Control"]


@pytest.mark.parametrize("step", [0, 100])
def test_a_slow_reader_is_waited_for_and_a_stalled_one_is_cut_off(monkeypatch, step):
    monkeypatch.setattr(backpressure, "MOST_UNSENT_BYTES", 100)
    monkeypatch.setattr(backpressure, "STALLED_SECONDS", 60 if step else 0)
    line = SimpleNamespace(connected=True, dataBuffer=bytes(400), offset=0, _tempDataLen=0)
    line.abortConnection = lambda: setattr(line, "connected", False)

    async def read():
        waiting = asyncio.create_task(backpressure.wait_for_reader(line))
        while not (await asyncio.wait([waiting], timeout=0.05))[0]:
            line.offset += step

    asyncio.run(read())
    assert line.connected == bool(step)
    assert line.offset >= 3 * step
