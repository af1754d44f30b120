"""The long jobs, as the site's process does them. Each returns the size of what it wrote."""

import time
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import psutil
from django.core.management import call_command
from django.db import transaction
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from accounts.models import Player
from benchmarks.board_filling import analyse
from benchmarks.year.filling.rows import copy_from
from benchmarks.year.filling.site import STAFF, VETERAN
from config.operations import preparation
from config.operations.backups import restoring, saving, schema

_OUR_APPS = "accounts.", "games.", "leaderboards."
# The first release had no duels or tournaments, and no rows that refer to their runs.
_RELEASED_ROWS = {"games_run": "daily_id IS NOT NULL OR race_id IS NOT NULL"}


def measure(job: str, *arguments: Any) -> tuple[float, int, int]:
    """Its CPU time, how far it raised this process's memory, and the size of what it wrote."""
    browser = Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"})
    if job.startswith("export"):
        browser.get("/api/v1/me")  # for what is imported on first use
        arguments = (browser,)
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    memory, began = psutil.Process().memory_info().rss, time.process_time()
    size = globals()[job](*arguments)
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return time.process_time() - began, 1024 * int(peak) - memory, size


def export_a_veteran(browser: Client) -> int:
    browser.force_login(Player.objects.get(pk=VETERAN))
    return _size_of(browser.get("/api/v1/me/export"))


@transaction.atomic
def export_deals(browser: Client) -> int:
    browser.force_login(Player.objects.get(pk=STAFF))
    answer = browser.post("/admin/games/dealimport/export/", {"scope": "all", "form": "csv"})
    size = _size_of(answer)
    transaction.set_rollback(True)
    return size


def export_deals_by_command(browser: Client) -> int:
    with TemporaryFile("w") as file:
        call_command("export_deals", stdout=file)
        return file.tell()


def back_up(file: Path) -> int:
    saving.save_as(file)
    return file.stat().st_size


def restore(file: Path) -> int:
    with file.open("rb") as source:
        restoring.restore(source, replace=False)
    return 0


def make_released(source: Path) -> None:
    """Gives an empty site the first release's tables, with as much of the year as they take."""
    every = [".".join(key) for key in MigrationLoader(None).graph.nodes]
    schema.build([name for name in every if not name.startswith(_OUR_APPS) or ".0001_" in name])
    copy_from(source, _RELEASED_ROWS)
    analyse()


def migrate() -> int:
    preparation.migrate_database()
    return 0


def _size_of(answer: Any) -> int:
    assert answer.status_code == 200
    return sum(map(len, answer))
