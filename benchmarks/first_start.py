"""How long a first start takes until Penguin can be played, and until all else is ready.

python -m benchmarks.first_start [--only-penguin]
"""

import subprocess
import time
from argparse import ArgumentParser
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tests.support.processes.bot import Bot
from tests.support.processes.site import KABALE, Site

_LONGEST_SECONDS = 900
_LEAD_GAMES = ("penguin", "australian")


class _Start:
    """Runs `kabale serve` until it has printed its address, and then times what follows."""

    def __init__(self, site: Any) -> None:
        self._began = time.monotonic()
        site.process = subprocess.Popen(
            [KABALE, "serve", f"--port={site.port}"],
            env=site.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        if site.url not in site.process.stdout.readline():
            raise SystemExit("the site did not start")
        self._printed = time.monotonic()
        self._serve = psutil.Process(site.process.pid)
        print(f"{'Seconds from':24}{'command':>8}{'address':>8}{'CPU, all':>10}{'worker':>8}")
        self.note("The address")

    def note(self, what: str) -> None:
        now, children = time.monotonic(), self._serve.children()
        used = {each: sum(each.cpu_times()[:4]) for each in (self._serve, *children)}
        worker = sum(used[child] for child in children if "worker" in child.cmdline())
        waits = f"{now - self._began:8.1f}{now - self._printed:8.1f}"
        print(f"{what:24}{waits}{sum(used.values()):10.1f}{worker:8.1f}", flush=True)

    def wait(self, is_there: Callable[[], object], pause: float) -> None:
        while not is_there():
            if time.monotonic() - self._began > _LONGEST_SECONDS:
                raise SystemExit(f"not ready after {_LONGEST_SECONDS} s")
            time.sleep(pause)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only-penguin", action="store_true", help="stop when it can be played")
    only_penguin = parser.parse_args().only_penguin
    with TemporaryDirectory() as folder, Site(folder, NUMBA_CACHE_DIR=f"{folder}/kernels") as site:
        start = _Start(site)
        with Bot(site) as guest:
            guest.http.get(f"{site.url}/").raise_for_status()
            start.note("The home page")
            start.wait(lambda: _offers(guest)["penguin"], pause=0.2)
            assert guest.start("penguin").state["type"] == "state"
            start.note("Penguin's cards")
            if not only_penguin:
                _time_the_rest(start, site, guest)


def _time_the_rest(start: _Start, site: Any, guest: Any) -> None:
    def has_puzzles() -> bool:
        page = guest.http.get(f"{site.url}/puzzles/").text
        return all(f"/{game}/puzzles/" in page for game in _LEAD_GAMES)

    awaited: dict[str, Callable[[], object]] = {
        "Penguin's medal times": lambda: site.sql("SELECT 1 FROM games_medaltimes"),
        "Australian Patience": lambda: _offers(guest)["australian"],
        "Every daily": lambda: all(_offers(guest).values()),
        "Puzzles of both": has_puzzles,
    }
    for what, is_there in awaited.items():
        start.wait(is_there, pause=0.5)
        start.note(what)


def _offers(guest: Any) -> dict[str, bool]:
    return {offer["game"]: offer["ready"] for offer in guest.http.get("today").json()["games"]}


if __name__ == "__main__":
    main()
