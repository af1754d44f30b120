"""Measures how long moves wait for acknowledgement while the site makes a long change.

python -m benchmarks.load.long_changes
"""

import asyncio
import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from typing import Any

from benchmarks.load import command, scenarios
from benchmarks.load.connection import HOST
from benchmarks.load.crowd import spread
from benchmarks.sites import empty_site
from tests.support.processes.bot import Bot
from tests.support.processes.site import KABALE

GAMES, IDLE_GUESTS = 4000, 2000
_PASSWORD = "seven of clubs"
_QUIET_SECONDS = 10
# Runs the clean-up at the worker's priority. It starts early, so that starting is not measured.
_CLEANER = """
import os
from games.health.tasks import clean_up
os.nice(10)
print(flush=True)
input()
clean_up()
"""

Change = Callable[[], object]


def report(on_servers: bool, game: str, players: int) -> None:
    # A mail server that never answers, so each email waits for the site's whole timeout.
    with socket.create_server((HOST, 0)) as silent:
        mail = f"smtp://{HOST}:{silent.getsockname()[1]}"
        with empty_site(on_servers, KABALE_GAMES=game, EMAIL_URL=mail) as site:
            site.seed(game).start_web()
            with _changes(site) as changes:
                asyncio.run(_measure(site, game, players, changes))
            recount = "from leaderboards.boards.recount import differences; print(differences())"
            faults = site.python(recount)
            print(f"  Afterwards the boards differ from a recount in {faults.strip()}")


@contextmanager
def _changes(site: Any) -> Iterator[dict[str, Change]]:
    prepare = f"prepare({GAMES}, {IDLE_GUESTS}, {_PASSWORD!r})"
    cast = json.loads(site.python(f"from benchmarks.load.veterans import prepare; {prepare}"))
    with ExitStack() as running:
        veteran, admin, stranger = (running.enter_context(Bot(site)).http for _ in range(3))
        veteran.cookies.set("sessionid", cast["guest"], domain=HOST)
        admin.cookies.set("sessionid", cast["admin"], domain=HOST)
        command = [KABALE, "shell", "--verbosity=0", "--command", _CLEANER]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        cleaner = running.enter_context(subprocess.Popen(command, env=site.environment, **pipes))
        assert cleaner.stdout is not None
        cleaner.stdout.readline()

        def ask(browser: Any, method: str, path: str, status: int = 200, **body: Any) -> None:
            browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
            answer = browser.request(method, site.url + path, timeout=600, **body)
            assert answer.status_code == status, (path, answer.status_code, answer.text[:500])

        def clean_up() -> None:
            cleaner.communicate(b"\n")
            assert cleaner.returncode == 0

        def rule(action: str) -> None:
            page = f"/admin/games/competitor/{cast['account']}/change/"
            ask(admin, "POST", page, 302, data={"action": action, "reason": "A measurement"})

        def post(browser: Any, route: str, **body: str) -> Change:
            return partial(ask, browser, "POST", f"/api/v1/{route}", json=body)

        def hide(is_hidden: bool) -> None:
            ask(veteran, "PATCH", "/api/v1/me", json={"is_hidden": is_hidden})

        newlines = {"file": ("empty.txt", b"\n" * 10**7)}
        yield {
            "Nothing": partial(time.sleep, _QUIET_SECONDS),
            f"Clean-up of {IDLE_GUESTS:,} guests": clean_up,
            f"Hiding {GAMES:,} wins": partial(hide, True),
            "Showing them again": partial(hide, False),
            "Merging two such players": post(
                veteran, "session", email=cast["email"], password=_PASSWORD
            ),
            "Banning the result": partial(rule, "ban"),
            "Lifting the ban": partial(rule, "unban"),
            "Deleting the player": post(veteran, "me/deletion", confirm=_PASSWORD),
            "Confirming a new address": post(
                stranger, "account/email/confirmation", key=cast["confirmation"]
            ),
            "Uploading 10 MB of newlines": partial(
                ask, admin, "POST", "/admin/games/dealimport/add/", files=newlines
            ),
        }


async def _measure(site: Any, game: str, count: int, changes: dict[str, Change]) -> None:
    from tests.support.deals import deciding_line  # needs Django

    to_and_fro = [deciding_line(game)[0], "undo"] * 5000
    players = (await scenarios.midnight(site.port, game, to_and_fro, count)).players
    print(f"  {len(players):,} moves a second during     lasts   median   slowest ack")
    for name, change in changes.items():
        began, work = time.perf_counter(), asyncio.create_task(asyncio.to_thread(change))
        played = await spread(1, [partial(player.play_until, work) for player in players])
        work.result()
        waits = sorted(chain(*played))
        figures = f"{waits[len(waits) // 2] * 1e3:6.0f} ms{waits[-1] * 1e3:7.0f} ms"
        print(f"  {name:<30}{time.perf_counter() - began - 1:5.0f} s{figures}", flush=True)
    await asyncio.gather(*(player.socket.close() for player in players))


if __name__ == "__main__":
    options = command.begin(command.parser_for(__doc__, players=1000))
    report(options.database == "postgres", "penguin", options.players)
