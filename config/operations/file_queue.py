"""Celery's queue as a folder of files, for a site without Redis.

Kombu's own writes a message in place, keeps its routes in files too, and stops for good at a file
that a power cut has emptied. It also has to poll, where here a sender rings the workers' bell.
"""

import logging
import time
import uuid
from contextlib import suppress
from math import inf
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

from config.operations import bells

log = logging.getLogger(__name__)

# A draft this old was left by a process that was killed.
_DRAFT_SECONDS = 60
# A worker looks this often even if no bell rings, as a sender may die before it rings.
LOOK_SECONDS = 2.0


class Channel(virtual.Channel):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._folder = Path(self.connection.client.transport_options["folder"])
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            for draft in self._folder.glob("*.draft"):
                if draft.stat().st_mtime < time.time() - _DRAFT_SECONDS:
                    draft.unlink()

    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:
        draft = self._folder / f"{time.time_ns()}_{uuid.uuid4()}.draft"
        try:
            self._folder.mkdir(exist_ok=True)
            draft.write_text(dumps(payload))
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        except OSError:
            draft.unlink(missing_ok=True)
            raise
        bells.ring(self.bell(queue))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            try:
                content = path.read_bytes()
                path.unlink()  # of two workers, only one gets past this
                return loads(content)
            except FileNotFoundError:
                continue
            except ValueError:
                log.warning("Dropped a damaged task from the queue")
        raise Empty

    def bell(self, queue: str) -> Path:
        return self._folder / f"{queue}.bell"

    def followed_bells(self) -> list[Path]:
        return [self.bell(queue) for queue in self._active_queues]

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)

    def _messages(self, queue: str) -> list[Path]:
        return sorted(self._folder.glob(f"*.{queue}.msg"))


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "filesystem"
    # Kombu declares a route once in a process, whichever connection it is for.
    _routes = virtual.BrokerState()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.state = self._routes

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        """Delivers one task, or raises `TimeoutError`."""
        deadline = time.monotonic() + (inf if timeout is None else timeout)
        paths = [path for channel in self.channels for path in channel.followed_bells()]
        with bells.listening(paths, deaf_seconds=self.polling_interval) as wait:
            while True:
                with suppress(Empty):
                    self.cycle.get(self._deliver, timeout=timeout)
                    return
                if (left := deadline - time.monotonic()) > 0:
                    wait(min(left, LOOK_SECONDS))
                if time.monotonic() >= deadline:
                    raise TimeoutError
