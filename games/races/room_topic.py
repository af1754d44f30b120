"""Polls the rooms that this process's sockets follow, and makes each viewer's frame."""

from collections.abc import Mapping, Set
from datetime import timedelta
from typing import Protocol

from django.utils import timezone

from games.common.sockets import to_json
from games.common.topics import Showing, Topic
from games.races import ending, room_state, rooms
from games.races.progress import RaceProgress
from games.races.room_state import RoomState
from games.races.room_view import describe

_RENEW_PRESENCE_AFTER = timedelta(seconds=4)


class Viewer(Showing, Protocol):
    player_id: int | None  # None for a visitor who has never played


class Rooms(Topic[str, Viewer]):
    """A room's version is its whole state, which takes four queries for any number of rooms."""

    poll_seconds = 0.25

    def __init__(self) -> None:
        super().__init__()
        self._progress = RaceProgress()

    def versions(self, followed: Mapping[str, Set[Viewer]]) -> dict[str, RoomState]:
        states = room_state.read(followed)
        for room in states.values():
            # No signal says that the last racer was banned or deleted.
            if room.race and room.race.is_due_to_end:
                ending.end_if_due(room.race.pk)
        _keep_present(states, followed)
        self._progress.follow(states.values())
        return states

    def read(
        self, key: str, room: RoomState | None, followers: Set[Viewer]
    ) -> dict[int | None, str]:
        """Each viewer's frame, by player id. A room that is gone has none."""
        if room is None:
            return {}

        def frame(viewer_id: int | None) -> str:
            view = describe(room, self._progress, viewer_id)
            return to_json({"type": "room", **view.model_dump(mode="json")})

        racers = room.race.runs if room.race else ()
        known = {seat.player_id for seat in room.seats} | {run.player_id for run in racers}
        viewer_ids = {viewer.player_id for viewer in followers}
        for_onlookers = frame(None) if viewer_ids - known else ""
        return {pk: frame(pk) if pk in known else for_onlookers for pk in viewer_ids}


def _keep_present(states: Mapping[str, RoomState], followed: Mapping[str, Set[Viewer]]) -> None:
    """Renews the presence of all seated viewers in one write, as soon as any is about to lapse."""
    here = {(key, viewer.player_id) for key, viewers in followed.items() for viewer in viewers}
    seats = [s for key, room in states.items() for s in room.seats if (key, s.player_id) in here]
    due = timezone.now() + rooms.PRESENCE - _RENEW_PRESENCE_AFTER
    if any(seat.present_until < due for seat in seats):
        rooms.keep_present([seat.pk for seat in seats])
