"""A kept-alive HTTP connection. A library would spend more CPU than the server that it measures."""

import asyncio
import re
from typing import NamedTuple

HOST = "127.0.0.1"
PATIENCE_SECONDS = 60

# As many as Chromium sends, since the server must parse them.
_BROWSER_HEADERS = (
    "Connection: keep-alive\r\nUser-Agent: Mozilla/5.0 (Linux; Android 10; K) Chrome/140\r\n"
    'sec-ch-ua: "Chromium";v="140"\r\nsec-ch-ua-mobile: ?1\r\nsec-ch-ua-platform: "Android"\r\n'
    "Accept: */*\r\nSec-Fetch-Site: same-origin\r\n"
    "Sec-Fetch-Mode: cors\r\nSec-Fetch-Dest: empty\r\n"
    "Accept-Encoding: gzip, deflate, br, zstd\r\nAccept-Language: en-GB,en;q=0.9\r\n"
)
_LENGTH = re.compile(r"\ncontent-length: (\d+)", re.IGNORECASE)
_COOKIE = re.compile(r"\nset-cookie: (\w+)=(\w*)", re.IGNORECASE)


class Reply(NamedTuple):
    status: int
    cookies: dict[str, str]
    body: bytes
    is_gzipped: bool


class Connection:
    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, method: str, path: str, headers: str, sent: str = "") -> Reply:
        """Each of `headers` ends its line."""
        headers += f"Content-Length: {len(sent)}\r\n" if method != "GET" else ""
        start = f"{method} {path} HTTP/1.1\r\nHost: {HOST}:{self._port}\r\n{_BROWSER_HEADERS}"
        async with asyncio.timeout(PATIENCE_SECONDS):
            self._streams = self._streams or await asyncio.open_connection(HOST, self._port)
            reader, writer = self._streams
            writer.write(f"{start}{headers}\r\n{sent}".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            if length := _LENGTH.search(head):
                body = await reader.readexactly(int(length[1]))
            else:
                body = await reader.readuntil(b"0\r\n\r\n")  # a refusal, in one chunk
        return Reply(int(head[9:12]), dict(_COOKIE.findall(head)), body, "Encoding: gzip" in head)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None
