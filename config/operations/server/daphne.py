"""Daphne, with limits on what a client may send, and an orderly way to stop."""

from daphne.server import Server  # isort: skip (it installs Twisted's reactor)

import asyncio
import json
import logging
import os
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred

from accounts.limits import refusals
from config.guards import bodies
from config.operations.server import tuning
from config.operations.server.backpressure import PacedProtocol, wait_for_reader
from games.common.sockets import TRY_AGAIN_LATER

LARGEST_FRAME_BYTES = 64 * 1024
STOPPING_SECONDS = 5

_BACKLOG = 4096
_HANDSHAKE_SECONDS = 30


def run(host: str, port: int) -> None:
    from config.asgi import application
    from config.operations.server import background

    background.start_due_work()
    tuning.allow_many_sockets()
    tuning.skip_unread_debug_text()
    tuning.shorten_collector_pauses()
    tuning.take_short_turns()
    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = _Server(
        application,
        endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
        verbosity=0,
        websocket_connect_timeout=_HANDSHAKE_SECONDS,
        websocket_handshake_timeout=_HANDSHAKE_SECONDS,
        websocket_max_frame_size=LARGEST_FRAME_BYTES,
        websocket_max_message_size=LARGEST_FRAME_BYTES,
    )
    server.run()
    # Python would wait for every thread, and one may be waiting for the loop that has stopped.
    logging.shutdown()
    os._exit(0 if server.listening_addresses else 1)


class _Server(Server):
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port
        self.ws_factory.protocol = PacedProtocol
        self.http_factory.buildProtocol = self._build_channel

    def _build_channel(self, address: Any) -> Any:
        from config.operations.server.plain_gets import Channel  # it needs Django

        channel = Channel()  # type: ignore[no-untyped-call]
        channel.factory, channel.timeOut = self.http_factory, self.http_factory.timeOut
        channel.requestFactory = _GuardedRequest
        return channel

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body") and protocol.transport:
            await wait_for_reader(protocol.transport)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._finish_work()))

    async def _finish_work(self) -> None:
        """Stores the moves that have arrived, answers the requests, and sends players elsewhere."""
        if self.listening_addresses:
            self._port.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, WebSocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(TRY_AGAIN_LATER)
        tasks = [details.get("application_instance") for details in self.connections.values()]
        if running := [task for task in tasks if task]:
            _, unfinished = await asyncio.wait(running, timeout=STOPPING_SECONDS)
            for task in unfinished:
                task.cancel()


class _GuardedRequest(WebRequest):
    """Refuses a large body as it begins. Daphne would first store all of it on disk."""

    _received = 0
    _is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse a form for nobody's use, line by line, while every socket waits.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        self._check(self._received)
        if not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> Any:
        return None if self._is_refused else super().process()

    def _check(self, length: int) -> None:
        if length <= bodies.LARGEST_BODY:
            return
        # The request learns its path only after its body.
        path = self.channel._path.decode("latin-1")  # noqa: SLF001
        if length > bodies.largest_body(path) and not self._is_refused:
            self._is_refused = True
            refusals.labels("body").inc()
            body = json.dumps(bodies.refusal(path)).encode()
            self.channel.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
                b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
            )
            # Closing with the body unread would reset the connection, and lose the answer.
            self.channel.transport.loseWriteConnection()
            self.channel.callLater(STOPPING_SECONDS, self.channel.transport.abortConnection)
