"""A site with its limits on, behind a proxy at 127.0.0.2."""

import json
import os
import shutil
import socket
import sqlite3
from contextlib import closing, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from config.operations.server import socket_limits
from config.operations.server.backpressure import BURST_FRAMES
from games.runs.referee import MOST_STEPS
from tests.support.deals import deciding_line
from tests.support.processes.programs import ROOT, unable_to_write, wait_for
from tests.support.processes.site import Site

PROXY = "127.0.0.2"
LINE = deciding_line("penguin")
# The real settings, with a rate limit and a timeout that a test can reach.
STRICT = """
from functools import partialmethod
from daphne.server import Server
from config.settings import *
RATES["transfers"] = "2/hour"
Server.__init__ = partialmethod(Server.__init__, application_close_timeout=1)
"""


@pytest.fixture(scope="module")
def live_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "strict.py").write_text(STRICT)
    paths = [str(folder), str(ROOT)]
    settings = {"DJANGO_SETTINGS_MODULE": "strict", "PYTHONPATH": os.pathsep.join(paths)}
    with Site(folder, KABALE_RATE_LIMITS="on", KABALE_PROXIES=PROXY).seed("penguin") as live_site:
        live_site.environment |= settings
        yield live_site.start_web()
        assert "Traceback" not in live_site.log


def test_an_address_is_believed_only_from_the_proxy_and_only_its_own_entry(live_site, bot):
    def try_code(peer, forwarded_for):
        transport = httpx.HTTPTransport(local_address=peer, verify=False)
        with httpx.Client(transport=transport, cookies=bot.http.cookies) as client:
            headers = {"X-Forwarded-For": forwarded_for, **bot.http.headers}
            url = f"{live_site.url}/api/v1/transfers"
            return client.post(url, json={"code": "AAAAAAAA"}, headers=headers)

    def statuses(peer, *headers):
        return [try_code(peer, header).status_code for header in headers]

    assert statuses("127.0.0.3", "192.0.2.1", "192.0.2.2", "192.0.2.3") == [400, 400, 429]
    forged = [f"198.51.100.{n}, 192.0.2.1" for n in range(3)]
    assert statuses(PROXY, *forged, "192.0.2.2") == [400, 400, 429, 400]
    refusal = try_code(PROXY, "192.0.2.1")
    assert "Try again in 60 minutes" in refusal.json()["detail"]
    assert 3500 < int(refusal.headers["Retry-After"]) <= 3600


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 5000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nfffff\r\n" + b"x" * 70_000,
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_arrived(live_site, start):
    with socket.create_connection(("127.0.0.1", live_site.port), timeout=60) as client:
        client.sendall(b"PATCH /api/v1/me HTTP/1.1\r\nHost: localhost\r\n" + start)
        answer = client.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 413")
    assert "64 kB" in json.loads(answer.partition(b"\r\n\r\n")[2])["detail"]


def test_a_client_that_sends_all_of_a_large_body_still_reads_the_refusal(bot):
    assert bot.http.patch("me", json={"name": "x" * 3_000_000}).status_code == 413
    assert bot.http.patch("me", json={"name": "x" * 60_000}).status_code == 400


def test_an_upload_is_not_parsed_on_the_thread_that_answers_moves(live_site, bot):
    """Twisted would refuse a form that it cannot parse, before any view."""
    headers = {"Content-Type": "multipart/form-data; boundary=absent"}
    assert (
        bot.http.post(f"{live_site.url}/healthz", content=b"\n" * 99, headers=headers).text
        == "ok\n"
    )


def test_one_socket_too_many_is_told_so_until_another_closes(bot):
    bot.enter("penguin")
    tabs = [bot.connect() for _ in range(socket_limits.FOR_A_PLAYER)]
    refused = bot.connect()
    assert "Close some tabs" in refused.state["reason"]
    with pytest.raises(ConnectionClosed, match="4429"):
        refused.receive()
    tabs[0].socket.close()
    wait_for(lambda: bot.connect().state["type"] == "state", "a free seat")
    tabs[1].play(LINE[:1])


def test_a_flood_of_moves_is_slowed_and_none_is_refused(live_site, bot):
    line = bot.start("penguin")
    there_and_back = [LINE[0], "undo"]
    line.play(there_and_back * (BURST_FRAMES // 2 + 60))
    line.play(there_and_back, first_seq=BURST_FRAMES + 121)
    [(log,)] = live_site.sql(f"SELECT log FROM games_run WHERE key = '{bot.run['id']}'")
    stamps = [int(step.split(":")[0]) for step in log.split()]
    # Frames beyond the burst are read at 100 a second, however quick the machine.
    assert stamps[-1] - stamps[0] > 1000


def test_a_line_of_the_most_moves_can_be_resumed_and_won(live_site, bot):
    bot.start("penguin").socket.close()
    first, *rest = LINE
    assert first.endswith("-c1")
    detour = [first, *["c1-c2", "c2-c1"] * ((MOST_STEPS - len(LINE)) // 2)]
    log = "".join(f"0:{move} " for move in detour)
    live_site.sql(
        f"UPDATE games_run SET log = '{log}', seq = {len(detour)} WHERE key = '{bot.run['id']}'"
    )
    line = bot.connect()
    assert line.state["line"] == line.sync()["line"] == detour
    line.play(rest, first_seq=len(detour) + 1)
    assert line.receive("won")["moves"] >= MOST_STEPS - 1
    assert bot.http.get(f"runs/{bot.run['id']}").json()["moves"][: len(detour)] == detour


def test_a_site_that_cannot_write_is_not_healthy_and_acknowledges_nothing(live_site, bot):
    line = bot.start("penguin")
    with unable_to_write(live_site.process.pid):
        wait_for(lambda: not live_site.is_healthy(), "the health check to fail")
        line.move(1, LINE[0])
        assert "could not be stored" in line.receive("error")["reason"]
    assert live_site.is_healthy()
    bot.connect().play(LINE[:2])


def test_a_hint_that_the_queues_folder_cannot_take_is_a_guess(live_site, bot):
    queue = live_site.folder / "data" / "queue"
    shutil.rmtree(queue, ignore_errors=True)  # the health check may have queued a ping
    queue.write_text("not a folder")
    line = bot.start("penguin")
    line.play(["t1-c7"])
    line.send(type="hint")
    hint = line.receive("hint")
    assert hint["verdict"] == "unknown" and "Cannot queue games.tasks.give_hint" in live_site.log
    line.play([hint["move"]], first_seq=2)


def test_what_outlives_its_client_is_logged_without_its_path(live_site, bot):
    def hang_up_on_a_request():
        with suppress(httpx.TimeoutException):
            bot.http.patch(f"me?key={bot.run['id']}", json={"name": "Otter"}, timeout=1)
        return "method=PATCH" in live_site.log

    line = bot.start("penguin")
    with closing(sqlite3.connect(live_site.folder / "data" / "kabale.sqlite3", timeout=60)) as hog:
        hog.execute("BEGIN IMMEDIATE")
        line.move(1, LINE[0])
        line.socket.close()
        wait_for(hang_up_on_a_request, "Daphne to give up on the request")
        wait_for(lambda: "<WebSocketProtocol" in live_site.log, "Daphne to give up on the socket")
    assert bot.run["id"] not in live_site.log
