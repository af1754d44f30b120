"""Plays today's daily on a Kabale site, as a new guest, by following the server's hints.

    pip install httpx websockets
    python bot.py http://127.0.0.1:8000 penguin

A run with hints ranks after every run without, so the bot takes nobody's place.
"""

import argparse
import json
import sys
import time
from typing import Any

import httpx
from websockets.sync.client import ClientConnection, connect

Message = dict[str, Any]


def call(api: httpx.Client, method: str, path: str) -> Any:
    answer = api.request(method, path, headers={"X-CSRFToken": api.cookies.get("csrftoken") or ""})
    if answer.is_error:
        sys.exit(f"{method} {answer.url} gave {answer.status_code}: {answer.text}")
    return answer.json()


def receive(socket: ClientConnection, *kinds: str) -> Message:
    """The next message of one of these kinds."""
    while (message := json.loads(socket.recv(timeout=60)))["type"] not in kinds:
        if message["type"] in ("reject", "error"):
            sys.exit(f"The server said: {message['reason']}")
    return message


def play(socket: ClientConnection, pause: float) -> Message:
    """Moves until the server says that the game is won, and returns that message."""
    state = receive(socket, "state")  # the clock is now running
    seq, line_length = state["seq"], len(state["line"])
    while True:
        socket.send(json.dumps({"type": "hint"}))
        hint = receive(socket, "hint", "won")
        if hint["type"] == "won":
            return hint
        if hint["move"]:
            moves, line_length = [hint["move"]], line_length + 1
        else:  # a dead end: go back to where the deal could still be won
            back_to = hint["back_to"] or 0
            moves, line_length = ["undo"] * (line_length - back_to), back_to
        for move in moves:
            time.sleep(pause)
            seq += 1
            socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))
            receive(socket, "ack")
            print(seq, move)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays today's daily by following hints.")
    parser.add_argument("site", help="such as http://127.0.0.1:8000")
    parser.add_argument("game", help="such as penguin")
    parser.add_argument("--pause", type=float, default=1, help="seconds before each move")
    options = parser.parse_args()
    site, game = options.site.rstrip("/"), options.game

    with httpx.Client(base_url=f"{site}/api/v1/", headers={"Origin": site}, timeout=60) as api:
        date = call(api, "GET", "today")["date"]  # also sets the CSRF cookie
        run = call(api, "POST", f"dailies/{game}/{date}/run")  # also sets the guest's cookie
        cookies = "; ".join(f"{name}={value}" for name, value in api.cookies.items())
        address = site.replace("http", "ws", 1) + run["socket"]
        with connect(address, additional_headers={"Origin": site, "Cookie": cookies}) as socket:
            win = play(socket, options.pause)
        name = call(api, "GET", "me")["name"]

    place = f"rank {win['rank']}" if win["rank"] else f"unranked ({win['unranked']})"
    print(f"{name} won in {win['ms'] / 1000:.2f} s and {win['moves']} moves: {place}")


if __name__ == "__main__":
    main()
