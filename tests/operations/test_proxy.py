"""The Caddyfile, on a real Caddy, where the name `web` has one process that is not listening."""

import re
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
from twisted.names import dns
from twisted.web.http import HTTPFactory

from tests.support.processes.programs import (
    ROOT,
    free_port,
    is_listening,
    require_program,
    wait_for,
)

CADDYFILE = (ROOT / "Caddyfile").read_text()
DEAD, LIVE = "127.0.0.2", "127.0.0.1"


class Web(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        if self.path == "/socket":
            self.wfile.write(b"open")
            self.rfile.read(1)  # stays open, as a player's socket does

    do_POST = do_GET  # noqa: N815

    def log_message(self, *arguments):
        pass


@contextmanager
def name_server():
    """A DNS server that, like Docker's, lists every container whether or not it listens."""

    def answer():
        with suppress(OSError):
            while True:
                question, asker = server.recvfrom(512)
                message = dns.Message()
                message.fromStr(question)
                [query] = message.queries
                message.answer, message.recAv, message.additional = 1, 1, []
                message.answers = [
                    dns.RRHeader(query.name.name, payload=dns.Record_A(address))
                    for address in (DEAD, LIVE)
                    if query.type == dns.A
                ]
                server.sendto(message.toStr(), asker)

    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind((LIVE, 0))
        threading.Thread(target=answer, daemon=True).start()
        yield server.getsockname()[1]


@contextmanager
def proxy(folder):
    """Runs Caddy on the real Caddyfile, with only the addresses changed."""
    caddy, port = require_program("caddy"), free_port()
    with name_server() as names, ThreadingHTTPServer((LIVE, 0), Web) as web:
        threading.Thread(target=web.serve_forever, args=[0.05], daemon=True).start()
        (folder / "Caddyfile").write_text(
            CADDYFILE.replace("8000 {", f"{web.server_port} {{\nresolvers udp/{LIVE}:{names}")
            .replace("admin off", f"admin off\ndefault_bind {LIVE}")
            .replace(":8080", f":{free_port()}")
        )
        environment = {"KABALE_DOMAIN": f"http://{LIVE}:{port}", "HOME": str(folder)}
        with subprocess.Popen([caddy, "run"], cwd=folder, env=environment) as process:
            try:
                wait_for(lambda: process.poll() is not None or is_listening(port), "Caddy")
                yield f"http://{LIVE}:{port}"
            finally:
                process.kill()
                web.shutdown()


def test_a_web_process_that_is_not_listening_costs_nobody_a_request(tmp_path):
    with proxy(tmp_path) as url, ExitStack() as held:
        browser = held.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60))
        sockets = [held.enter_context(browser.stream("GET", "/socket")) for _ in range(3)]
        answers = [browser.request(method, "/") for method in ["GET", "POST"] * 5]
        assert {answer.status_code for answer in sockets + answers} == {200}
        assert browser.get("/metrics").status_code == 404


def test_the_proxy_lets_go_of_an_idle_connection_before_the_web_process_does():
    assert int(re.search(r"keepalive (\d+)s", CADDYFILE)[1]) < HTTPFactory().timeOut
