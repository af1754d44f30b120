"""Answers a plain GET from memory as its bytes arrive, at a third of the cost through Daphne.

Anything that is unusual, or not in memory, goes the usual way.
"""

import re
from typing import Any

from twisted.web.http import HTTPChannel

from config.operations.server import response_cache, rush_cache
from config.operations.server.backpressure import write_now
from games.common import rush

_PLAIN_GET = re.compile(rb"GET (/[\w./-]*) HTTP/1\.1\r\n((?:[A-Za-z-]+: [ -~]*\r\n){1,50})\r\n")
_UNUSUAL = {b"content-length", b"transfer-encoding", b"upgrade", b"expect", b"daphne-root-path"}


class Channel(HTTPChannel):
    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        is_between_requests = self.persistent and not (self.requests or self._buffer)
        if is_between_requests and len(data) < self.totalHeadersSize and (reply := reply_to(data)):
            write_now(self.transport, reply)
        else:
            super().dataReceived(data)  # type: ignore[no-untyped-call]


def reply_to(data: bytes) -> bytes | None:
    """None unless the data is exactly one request, whose answer is in memory."""
    if (scope := _scope_of(data)) is None:
        return None
    if key := response_cache.key_of(scope):
        answer = response_cache.find(key)
    elif answer := rush_cache.find(rush_cache.stranger_in(scope)):
        rush.note_arrival()
    if answer is None:
        return None
    head = b"".join([b"%s: %s\r\n" % header for header in answer.headers])
    return b"HTTP/1.1 200 OK\r\n%sServer: daphne\r\n\r\n%s" % (head, answer.body)


def _scope_of(data: bytes) -> dict[str, Any] | None:
    if (found := _PLAIN_GET.fullmatch(data)) is None:
        return None
    fields = (line.partition(b": ") for line in found[2].splitlines())
    headers = [(name.lower(), value.strip()) for name, _, value in fields]
    sent = dict(headers)
    is_kept_alive = sent.get(b"connection", b"keep-alive").lower() == b"keep-alive"
    if not is_kept_alive or len(sent) < len(headers) or not _UNUSUAL.isdisjoint(sent):
        return None
    return {"method": "GET", "path": found[1].decode(), "query_string": b"", "headers": headers}
