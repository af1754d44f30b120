"""A guest who plays through the API and the socket."""

import json
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

PATIENCE = 60


class Line:
    """One open socket."""

    def __init__(self, socket):
        self.socket = socket
        self.state = self.receive()
        if self.state["type"] == "countdown":
            self.state = self.receive()

    def receive(self, expected=None):
        message = json.loads(self.socket.recv(PATIENCE))
        assert expected in (None, message["type"]), message
        return message

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def move(self, seq, move, **more):
        self.send(type="move", seq=seq, move=move, **more)

    def play(self, moves, first_seq=1):
        """Streams the moves without waiting, and returns their acknowledgements."""
        for seq, move in enumerate(moves, first_seq):
            self.move(seq, move)
        acks = [self.receive("ack") for _ in moves]
        assert [ack["seq"] for ack in acks] == list(range(first_seq, first_seq + len(moves)))
        return acks

    def sync(self):
        self.send(type="sync")
        return self.receive("state")


class Bot(ExitStack):
    def __init__(self, site):
        super().__init__()
        self.site = site
        self.http = self.enter_context(
            httpx.Client(
                base_url=f"{site.url}/api/v1/", trust_env=False, verify=False, timeout=PATIENCE
            )
        )
        self.date = self.http.get("today").json()["date"]
        self.http.headers["X-CSRFToken"] = self.http.cookies["csrftoken"]

    def enter(self, game):
        self.run = self.http.post(f"dailies/{game}/{self.date}/run").raise_for_status().json()
        return self.run

    def start(self, game):
        self.enter(game)
        return self.connect()

    def connect(self, path=None, site=None, **headers):
        site = site or self.site
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        headers = {"Cookie": cookies, "Origin": site.url} | headers
        socket = connect(
            site.url.replace("http", "ws") + (path or self.run["socket"]),
            additional_headers={name: value for name, value in headers.items() if value},
            proxy=None,
            open_timeout=PATIENCE,
            close_timeout=1,
            max_queue=None,
        )
        return Line(self.enter_context(socket))

    def board(self, game):
        return self.http.get(f"leaderboards/{game}/{self.date}").raise_for_status().json()
