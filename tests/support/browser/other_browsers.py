"""The system's own Firefox and WebKit. Playwright drives only builds of its own making."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.support.processes.programs import free_port, is_listening, require_program, wait_for

_PATIENCE = 120

# Firefox would otherwise call home as it starts.
_NO_OTHER_HOSTS = {
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
}


@contextmanager
def _running(command, home, passed=(), **environment):
    """In a process group of its own, which ends with it."""
    inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    with (home / "browser.log").open("a") as log:
        process = subprocess.Popen(
            command,
            env=inherited | {"HOME": str(home)} | environment,
            stdout=log,
            stderr=log,
            pass_fds=passed,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class _Firefox:
    """Through WebDriver BiDi, which Firefox speaks without a driver."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(_PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._ask(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self._ask("input.performActions", context=self._tab, actions=actions)


class _WebKit:
    """Through classic WebDriver."""

    def __init__(self, client):
        self._client, self._session = client, "/session"
        self._session += "/" + self._ask("", capabilities={})["sessionId"]

    def _ask(self, path, **body):
        answer = self._client.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self._ask("/actions", actions=actions)


@contextmanager
def firefox(home):
    program, port = require_program("firefox-esr", "firefox"), free_port()
    closed = free_port()
    settings = _NO_OTHER_HOSTS | {f"network.proxy.{kind}_port": closed for kind in ("http", "ssl")}
    (home / "user.js").write_text(
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    )
    options = ["--headless", "--no-remote", "--profile", home, f"--remote-debugging-port={port}"]
    with _running([program, *options], home):
        wait_for(lambda: "BiDi listening" in (home / "browser.log").read_text(), "Firefox")
        address = f"ws://127.0.0.1:{port}/session"
        with connect(address, proxy=None, open_timeout=_PATIENCE) as socket:
            yield _Firefox(socket)


@contextmanager
def _screen(home):
    """The display of a new virtual screen, which picks a free number and says it when ready."""
    reading, writing = os.pipe()
    command = [require_program("Xvfb"), "-displayfd", str(writing), "-screen", "0", "1280x900x24"]
    with _running(command, home, passed=[writing]) as process, os.fdopen(reading) as pipe:
        os.close(writing)
        yield ":" + pipe.readline().strip()
        process.terminate()  # so that it removes its socket
        process.wait()


@contextmanager
def webkit(home):
    program, port = require_program("WebKitWebDriver"), free_port()
    with (
        _screen(home) as display,
        # Without a graphics card, compositing costs seconds for each move.
        _running(
            [program, f"--port={port}"], home, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1"
        ),
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=_PATIENCE
        ) as client,
    ):
        wait_for(lambda: is_listening(port), "WebKit’s driver")
        yield _WebKit(client)
