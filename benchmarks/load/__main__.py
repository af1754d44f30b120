"""Drives one Daphne on loopback with legal games, on each database, and prints the figures."""

import asyncio
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from benchmarks import boards
from benchmarks.load import command, duels, long_changes, rush, scenarios
from benchmarks.load.command import show, spread_of
from benchmarks.load.scenarios import Play
from benchmarks.sites import empty_site
from tests.support.processes.programs import ROOT, free_port, is_listening, wait_for

_BASELINE_MOVES = 6
_WARM_UP_GUESTS = 20
# Log lines to ignore. No worker runs here, so the site alerts about that.
_ROUTINE = re.compile(" INFO |health.alerts")


def main() -> None:
    parser = command.parser_for(__doc__, players=1000, database=None)  # None is both
    parser.add_argument("--game", default="penguin")
    parser.add_argument("--seconds", type=int, default=20, choices=range(2, 31), metavar="N")
    parser.add_argument("--results", type=int, default=10**6, help="on the large board; 0 for none")
    options = command.begin(parser)
    for database in [options.database] if options.database else ["sqlite", "postgres"]:
        print(f"\n{database}, {options.players} players of {options.game}")
        with empty_site(database == "postgres", KABALE_GAMES=options.game) as site:
            site.seed(options.game).start_web()
            asyncio.run(_measure(site, options.game, options.players, options.seconds))
            if complaints := [line for line in site.log.splitlines() if not _ROUTINE.search(line)]:
                print("The server logged:", *complaints[:30], sep="\n")
        rush.report(database == "postgres", options.players)
        duels.report(database == "postgres", min(options.players, duels.PLAYERS))
        long_changes.report(database == "postgres", options.game, options.players)
        if options.results:
            boards.report(database, database == "postgres", [10_000, options.results])


async def _measure(site: Any, game: str, count: int, seconds: int) -> None:
    from tests.support.deals import deciding_line  # needs Django

    line, server = deciding_line(game), psutil.Process(site.process.pid)
    await scenarios.warm_up(site.port, game, _WARM_UP_GUESTS)
    memory, disk = server.memory_info().rss, _database_bytes(site)

    night = await scenarios.midnight(site.port, game, line, count)
    outcome = f"{len(night.errors)} errors {set(night.errors) or ''}, {night.deals} deal"
    show("Midnight", f"{outcome}; cards after {spread_of(night.waits)}")

    # Half before the baselines and half after, as a machine's speed drifts.
    before = await scenarios.play(server, night.players, seconds // 2)
    with _stock_daphne(site) as (stock, port):
        echo, insert = [
            await scenarios.baseline(stock, port, path, line, count, _BASELINE_MOVES)
            for path in ("/echo", "/insert")
        ]
    after = await scenarios.play(server, night.players, seconds // 2)
    ours = Play((before.cpu_per_move + after.cpu_per_move) / 2, before.waits + after.waits)
    for name, other in (("echo", echo), ("insert", insert)):
        cpu = f"{ours.cpu_per_move * 1e6:.0f} µs against {other.cpu_per_move * 1e6:.0f} µs"
        show(f"CPU a move / {name}", f"{ours.cpu_per_move / other.cpu_per_move:.2f} ({cpu})")
    show("Acknowledgement", spread_of(ours.waits))

    board = f"/ws/leaderboards/{game}/{site.today()['date']}"
    delays, watched = await scenarios.finishes(server, site.port, board, night.players, count)
    show("Finish to last watcher", f"at most {max(delays):.2f} s")
    show("Acknowledgement meanwhile", spread_of(watched.waits))
    for player in night.players:
        await player.burst(max(0, len(line) - 1 - player.seq))
    grown = server.memory_info().rss - memory
    show("Memory a run", f"{grown / count / 1000:.0f} kB at move {len(line) - 1}, with a watcher")
    show("Wins at once", f"{await scenarios.everyone_wins(night.players):.0f} a second")
    await asyncio.gather(*(player.socket.close() for player in night.players))
    show("Disk a guest and their win", f"{(_database_bytes(site) - disk) / count / 1000:.1f} kB")

    short, long = [await scenarios.resume(site.port, game, line, steps) for steps in (200, 2000)]
    show("Resuming 2,000 / 200", f"{long / short:.1f} ({long * 1e3:.1f}, {short * 1e3:.1f} ms)")


def _database_bytes(site: Any) -> int:
    if "DATABASE_URL" in site.environment:
        site.sql("VACUUM FULL")
        return int(site.sql("SELECT pg_database_size(current_database())")[0][0])
    return int(
        site.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]
    )


@contextmanager
def _stock_daphne(site: Any) -> Iterator[tuple[psutil.Process, int]]:
    """The `daphne` command on the same settings and database."""
    port = free_port()
    arguments = ["-v0", f"-p{port}", "benchmarks.load.baselines:application"]
    command = [sys.executable, "-m", "daphne", *arguments]
    with subprocess.Popen(command, env=site.environment, cwd=ROOT) as process:
        try:
            wait_for(lambda: is_listening(port), "the baselines")
            yield psutil.Process(process.pid), port
        finally:
            process.kill()


if __name__ == "__main__":
    main()
