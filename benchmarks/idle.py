"""What a site costs while nobody visits it: each process's share of a core, and its memory.

python -m benchmarks.idle [--seconds 900]

Making a whole supply takes hours, so most of it is copies. The workers make the last deals and
puzzles themselves, and so have every game's solver in memory, as on a real site.
"""

import time
from argparse import ArgumentParser
from typing import Any

import psutil

from benchmarks.sites import empty_site, kernels_folder
from config.celery import CLEAN_UP_SECONDS, SUPPLY_ROUND_SECONDS

_NAMES = ("web", "worker", "hints", "beat")
_MADE = "SELECT (SELECT count(*) FROM games_deal), (SELECT count(*) FROM games_storedpuzzle)"
_BUSY_SHARE, _MOST_ROUNDS = 0.05, 60


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=CLEAN_UP_SECONDS, help="how long to measure")
    seconds = parser.parse_args().seconds
    environment = {"NUMBA_CACHE_DIR": kernels_folder(), "KABALE_FAIR_PLAY": "on"}
    with empty_site(on_servers=False, **environment) as site:
        site.python("from benchmarks.supply_filling import fill; fill()")
        processes = _processes(site.start())
        _wait_for_rest(site, processes)
        made = site.sql(_MADE)
        shares = _shares(processes, seconds)
        if site.sql(_MADE) != made:
            raise SystemExit("the site went on making deals or puzzles")
        _report(processes, shares, seconds)


def _processes(site: Any) -> dict[str, psutil.Process]:
    children = {name: each for each in site.children() for name in _NAMES if name in each.cmdline()}
    return {"serve": psutil.Process(site.process.pid)} | {name: children[name] for name in _NAMES}


def _shares(processes: dict[str, psutil.Process], seconds: float) -> dict[str, float]:
    """Of a core, with all threads and the children that have ended."""

    def used() -> dict[str, float]:
        return {name: sum(each.cpu_times()[:4]) for name, each in processes.items()}

    before = used()
    time.sleep(seconds)
    return {name: (after - before[name]) / seconds for name, after in used().items()}


def _wait_for_rest(site: Any, processes: dict[str, psutil.Process]) -> None:
    for _ in range(_MOST_ROUNDS):
        made = site.sql(_MADE)
        shares = _shares(processes, SUPPLY_ROUND_SECONDS + 5)
        if sum(shares.values()) < _BUSY_SHARE and site.sql(_MADE) == made:
            return
    raise SystemExit(f"the site never came to rest\n{site.log}")


def _report(processes: dict[str, psutil.Process], shares: dict[str, float], seconds: int) -> None:
    memory = {name: each.memory_full_info() for name, each in processes.items()}
    rows = {name: (shares[name], memory[name].pss, memory[name].rss) for name in processes}
    every = memory.values()
    rows["all"] = sum(shares.values()), sum(m.pss for m in every), sum(m.rss for m in every)
    print(f"{f'Over {seconds} s':12}{'of a core':>10}{'PSS, MB':>9}{'RSS, MB':>9}")
    for name, (share, pss, rss) in rows.items():
        print(f"{name:12}{share:10.2%}{pss / 1e6:9.0f}{rss / 1e6:9.0f}")


if __name__ == "__main__":
    main()
