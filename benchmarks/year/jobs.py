"""Measures the long jobs, which may grow with the site but must not hold it in memory."""

import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.year.sites import Site, new_database


def compare(sites: list[Site], only: str) -> None:
    print(f"{'':28}{'players':>8}{'CPU s':>8}{'server':>8}{'MB':>8}{'server':>8}{'file MB':>8}")
    for site in sites:
        scratch = site.folder.with_name("scratch")
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        backup = scratch / "backup"
        for job in ("export_a_veteran", "export_deals", "export_deals_by_command"):
            if re.search(only, job):
                _run(site, _like(site), job)
        if re.search(only, "back_up restore"):
            _run(site, _like(site), "back_up", backup)
            _run(site, _empty(site, scratch / "restored"), "restore", backup)
        if re.search(only, "migrate"):
            with closing(earlier := _empty(site, scratch / "released")):
                earlier.call("long_jobs:make_released", site.folder / "kabale.sqlite3")
            _run(site, _like(earlier), "migrate")
        shutil.rmtree(scratch)
        if site.server:
            new_database(site.server, "scratch")


def _like(site: Site) -> Site:
    """The same site in a new process, whose peak of memory is the job's."""
    return Site(site.folder.parent, site.players, site.server, **site.environment)


def _empty(site: Site, folder: Path) -> Site:
    url = new_database(site.server, "scratch") if site.server else ""
    return Site(folder, site.players, site.server, KABALE_DATA_DIR=str(folder), DATABASE_URL=url)


def _run(site: Site, process: Site, job: str, *arguments: Any) -> None:
    server = None
    if site.server:
        pid = (site.folder.with_name("postgresql") / "postmaster.pid").read_text().split()[0]
        server = psutil.Process(int(pid))
    before, most = _use_of(server)
    with closing(process), ThreadPoolExecutor(1) as thread:
        running = thread.submit(process.call, "long_jobs:measure", job, *arguments)
        while not running.done():
            most = max(most, _use_of(server)[1])
            time.sleep(0.2)
        seconds, peak, size = running.result()
        spent = _use_of(server)[0] - before
    figures = f"{seconds:8.1f}{spent:8.1f}{peak / 1e6:8.0f}{most / 1e6:8.0f}{size / 1e6:8.1f}"
    print(f"{job:28}{site.players:8,}{figures}", flush=True)


def _use_of(server: Any) -> tuple[float, int]:
    """The server's CPU time so far, and the most memory that one of its processes has alone."""
    seconds, most = sum(server.cpu_times()[:4]) if server else 0, 0
    for child in server.children() if server else []:
        with suppress(psutil.NoSuchProcess):
            memory = child.memory_info()
            seconds += sum(child.cpu_times()[:2])
            most = max(most, memory.rss - memory.shared)
    return seconds, most
