"""Each web process asks the database about the rooms that it shows, so none needs Redis."""

import asyncio
import logging
from collections.abc import Mapping
from datetime import timedelta
from typing import Protocol

from django.db import DatabaseError
from django.utils import timezone

from games.live.base import to_json
from games.services import race_ending, room_state, rooms
from games.services.race_progress import RaceProgress
from games.services.room_state import RoomState
from games.services.room_view import describe
from games.services.threads import in_thread

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_RENEW_PRESENCE_AFTER = timedelta(seconds=4)

# For each room, its viewers' player ids. None is a visitor who has not played.
Viewers = Mapping[str, set[int | None]]


class Watcher(Protocol):
    key: str
    player_id: int | None

    async def show(self, frame: str | None) -> None:
        """None if the room is gone."""


class Lookout:
    """One round's work, which is all done off the event loop."""

    def __init__(self) -> None:
        self._progress = RaceProgress()
        self._shown: dict[str, RoomState] = {}

    def look(self, viewers: Viewers, newly_watched: set[str]) -> dict[str, dict[int | None, str]]:
        """Each viewer's frame for the rooms with news. A room that is gone has no frames."""
        states = room_state.read(viewers)
        for room in states.values():
            if room.race and room.race.is_due_to_end:
                race_ending.end_if_due(room.race.pk)
        _keep_present(states, viewers)
        self._progress.follow(states.values())
        news: dict[str, dict[int | None, str]] = {key: {} for key in viewers if key not in states}
        for key, room in states.items():
            if key in newly_watched or room != self._shown.get(key):
                news[key] = self._frames(room, viewers[key])
        self._shown = states
        return news

    def _frames(self, room: RoomState, viewer_ids: set[int | None]) -> dict[int | None, str]:
        def frame(viewer_id: int | None) -> str:
            view = describe(room, self._progress, viewer_id)
            return to_json({"type": "room", **view.model_dump(mode="json")})

        racers = room.race.runs if room.race else ()
        known = {seat.player_id for seat in room.seats} | {run.player_id for run in racers}
        for_onlookers = frame(None) if viewer_ids - known else ""
        return {pk: frame(pk) if pk in known else for_onlookers for pk in viewer_ids}


def _keep_present(states: Mapping[str, RoomState], viewers: Viewers) -> None:
    """One write renews them all, as soon as any is due."""
    here = [s for key, room in states.items() for s in room.seats if s.player_id in viewers[key]]
    due = timezone.now() + rooms.PRESENCE - _RENEW_PRESENCE_AFTER
    if any(seat.present_until < due for seat in here):
        rooms.keep_present([seat.pk for seat in here])


class _Poller:
    def __init__(self) -> None:
        self._watchers: set[Watcher] = set()
        self._ungreeted: set[Watcher] = set()
        self._polling: asyncio.Task[None] | None = None

    def add(self, watcher: Watcher) -> None:
        self._watchers.add(watcher)
        self._ungreeted.add(watcher)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())

    def remove(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)
        self._ungreeted.discard(watcher)

    async def _poll(self) -> None:
        lookout = Lookout()
        while self._watchers:
            try:
                await self._send_news(lookout)
            except Exception as error:
                # Every room of this process depends on the loop going on.
                is_bug = not isinstance(error, DatabaseError)
                log.warning("Rooms could not be read: %s", error, exc_info=is_bug)
                lookout = Lookout()
                await asyncio.sleep(1)
            await asyncio.sleep(_POLL_SECONDS)

    async def _send_news(self, lookout: Lookout) -> None:
        watchers, newcomers = list(self._watchers), set(self._ungreeted)
        viewers: dict[str, set[int | None]] = {}
        for watcher in watchers:
            viewers.setdefault(watcher.key, set()).add(watcher.player_id)
        news = await in_thread(lookout.look, viewers, {watcher.key for watcher in newcomers})
        self._ungreeted -= newcomers
        for watcher in watchers:
            if watcher.key in news and watcher in self._watchers:
                await watcher.show(news[watcher.key].get(watcher.player_id))
                await asyncio.sleep(0)  # let players' moves through


poller = _Poller()
