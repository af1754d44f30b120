"""A line between a browser and a site, which a test can cut, or make lose or hold answers."""

import re
import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, site):
        self._site = site
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._open = set()
        self._drops_cookies = False
        self._is_mended = threading.Event()
        self.mend()
        threading.Thread(target=self._accept, daemon=True).start()

    def mend(self):
        self._is_cut, self._losing, self._holding = False, None, None
        # How many answers have been lost or held since the line was last whole.
        self.caught = 0
        self._is_mended.set()

    def cut(self):
        self._is_cut = True
        for connection in list(self._open):
            _close(connection)

    def lose_answers(self, to=""):
        """The site acts on requests that start so, and the connection ends before the answer."""
        self._losing = to.encode()

    def hold_answers(self, to):
        self._is_mended.clear()
        self._holding = to.encode()

    def drop_cookies(self):
        self._drops_cookies = True

    def close(self):
        _close(self._listener)
        self.cut()
        self._is_mended.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[browser], daemon=True).start()

    def _serve(self, browser):
        with browser, socket.create_connection(("127.0.0.1", self._site.port)) as site:
            for connection in (browser, site):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._open.add(browser)
            requests = [b""]
            answering = threading.Thread(target=self._answer, args=[site, browser, requests])
            answering.start()
            with suppress(OSError):
                while not self._is_cut and (data := browser.recv(65536)) and not self._is_cut:
                    if b" HTTP/1.1\r\n" in data:
                        requests.append(data)
                    site.sendall(data)
            _close(site)
            answering.join()
            self._open.discard(browser)

    def _answer(self, site, browser, requests):
        with suppress(OSError):
            while data := site.recv(65536):
                if self._losing is not None and requests[-1].startswith(self._losing):
                    self.caught += 1
                    break
                if self._holding and requests[-1].startswith(self._holding):
                    self.caught += 1
                    self._is_mended.wait()
                if self._drops_cookies:
                    data = re.sub(rb"(?im)^set-cookie: .*\n", b"", data)
                browser.sendall(data)
        _close(browser)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
