"""Slows a client that sends too fast or reads too slowly. Daphne would buffer without end."""

import asyncio
import math
import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from config.operations.server import short_frames

# An outage's backlog goes through at once.
BURST_FRAMES = 1000
FRAMES_A_SECOND = 100
_LONGEST_QUEUE = 500
_RECHECK_SECONDS = 0.05
MOST_UNSENT_BYTES = 1_000_000
# A download that is not read for this long is cut off.
STALLED_SECONDS = 60


class PacedProtocol(WebSocketProtocol):
    maxMessagePayloadSize: int  # noqa: N815
    _allowance = float(BURST_FRAMES)
    _counted_at = 0.0
    _is_paused = False
    _is_backed_up = False

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # Twisted tells its producer when the peer stops reading. That was the HTTP channel.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        super().onMessage(payload, isBinary)
        if settings.RATE_LIMITS:
            self._allowance -= 1
        if not self._is_paused and self._must_wait():
            self._is_paused = True
            self.transport.pauseProducing()
            self._resume_when_ready()

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Nearly every read is one move, which need not go through Autobahn's general parser."""
        is_between_messages = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )
        if is_between_messages and (text := short_frames.read(data)):
            self.onMessage(text, False)
        else:
            self._dataReceived(data)  # without colouring a debug message that nobody reads

    def serverSend(self, content: bytes | str, binary: bool = False) -> None:  # noqa: N802
        frame = short_frames.write(content) if isinstance(content, str) and not binary else None
        if frame and self.state == self.STATE_OPEN:
            write_now(self.transport, frame)
        else:
            super().serverSend(content, binary)

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        """The limit on a message is for the client's. A long run's `state` is far past it."""
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = limit

    def pauseProducing(self) -> None:  # noqa: N802
        self._is_backed_up = True

    def resumeProducing(self) -> None:  # noqa: N802
        self._is_backed_up = False

    def stopProducing(self) -> None:  # noqa: N802
        self._is_backed_up = False

    def dropConnection(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        if self.transport is not None:
            self.transport.unregisterProducer()  # Twisted would wait for it before closing
        super().dropConnection(*args, **kwargs)

    def _must_wait(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * FRAMES_A_SECOND
        self._allowance, self._counted_at = min(BURST_FRAMES, self._allowance + earned), now
        is_behind = self.application_queue.qsize() > _LONGEST_QUEUE
        return self._allowance < 0 or is_behind or self._is_backed_up

    def _resume_when_ready(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.state == self.STATE_OPEN and self._must_wait():
            asyncio.get_running_loop().call_later(_RECHECK_SECONDS, self._resume_when_ready)
        else:
            self._is_paused = False
            self.transport.resumeProducing()


def write_now(transport: Any, data: bytes) -> None:
    """Hands the data straight to the kernel, which spares the loop a turn."""
    sent = 0 if _unsent_bytes(transport) else transport.writeSomeData(data)
    if sent != len(data):  # a full buffer or a lost connection, which Twisted knows about
        transport.write(data[sent:] if isinstance(sent, int) else data)


async def wait_for_reader(transport: Any) -> None:
    """Call it between the parts of a long answer."""
    least, deadline = math.inf, 0.0
    while transport.connected and (unsent := _unsent_bytes(transport)) > MOST_UNSENT_BYTES:
        if unsent < least:
            least, deadline = unsent, time.monotonic() + STALLED_SECONDS
        elif time.monotonic() > deadline:
            transport.abortConnection()
        await asyncio.sleep(_RECHECK_SECONDS)


def _unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)  # noqa: SLF001
