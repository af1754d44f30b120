"""The socket on which a player follows their rival. Their own moves go on the run's socket."""

import time
from collections.abc import Mapping, Set
from typing import NamedTuple

from django.urls import path

from games.common.db import in_thread
from games.common.sockets import Consumer, to_json
from games.common.topics import Topic
from games.duels import traces, view
from games.models import Duel, Run
from games.models.duel import Side
from games.replays.ghosts import Trace
from games.runs.progress import Trails


class News(NamedTuple):
    progress: int
    rival_status: str
    rival_ms: int | None
    result: str | None
    run_status: str


class Script(NamedTuple):
    """A bot's or a recorded run, which is played back by the duel's clock."""

    trace: Trace
    is_won: bool
    starts_at: float

    def now(self) -> tuple[int, str, int | None]:
        clock_ms = (time.time() - self.starts_at) * 1000
        if clock_ms < self.trace.ms:
            return self.trace.percent_at(clock_ms), Run.Status.PLAYING, None
        if self.is_won:
            return 100, Run.Status.WON, self.trace.ms
        return self.trace.percent_at(clock_ms), Run.Status.GIVEN_UP, None


class Sides(Topic[int, "DuelConsumer"]):
    poll_seconds = 1

    def __init__(self) -> None:
        super().__init__()
        self._trails = Trails()

    def versions(self, followed: Mapping[int, Set["DuelConsumer"]]) -> dict[int, News]:
        scripts = {pk: each.script for pk, sockets in followed.items() for each in sockets}
        columns = "pk", "result", "run__status", "rival_run", "rival_run__seq", "rival_run__status"
        rows = list(Side.objects.filter(pk__in=scripts).values_list(*columns, "rival_ms"))
        self._trails.follow(
            {rival: seq for pk, _, _, rival, seq, *_ in rows if seq and not scripts[pk]}
        )
        news = {}
        for pk, result, own_status, rival, _, status, ms in rows:
            if script := scripts[pk]:
                theirs = script.now()
            elif ms is not None and result:
                theirs = 100, Run.Status.WON, ms
            else:
                is_playing = status in (Run.Status.PLAYING, Run.Status.WON)  # a win is settled soon
                status = Run.Status.PLAYING if is_playing else Run.Status.GIVEN_UP
                theirs = self._trails.percent(rival), status, None
            news[pk] = News(*theirs, result or None, own_status)
        return news


_sides = Sides()


class DuelConsumer(Consumer):
    kind = "duel"
    side_id: int | None = None
    script: Script | None = None

    async def connect(self) -> None:
        await in_thread(self._find_side)
        if self.side_id is None:
            await self.close()
            return
        await self.accept()
        await _sides.follow(self.side_id, self)

    def _find_side(self) -> None:
        side = view.own_side(self.scope["player"], self.scope["url_route"]["kwargs"]["key"])
        if side is None:
            return
        self.side_id = side.pk
        if side.duel.kind != Duel.Kind.LIVE and (trace := traces.of_rival(side)):
            self.script = Script(trace, side.rival_ms is not None, side.duel.starts_at.timestamp())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Answers any frame, so that a client can tell a thinking rival from a dead connection."""
        await self.send(to_json({"type": "pong"}))

    async def disconnect(self, code: int) -> None:
        if self.side_id is not None:
            _sides.unfollow(self.side_id, self)

    async def show(self, news: News | None) -> None:
        if news:
            await self.send(to_json({"type": "duel", **news._asdict()}))


routes = [path("ws/duels/<slug:key>", DuelConsumer.as_asgi())]
