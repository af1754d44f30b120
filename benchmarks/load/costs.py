"""Measures what some work costs the web processes and PostgreSQL."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

import psutil

# PostgreSQL's statistics can be this far behind.
_STATISTICS_SECONDS = 1.1


class Costs:
    """Counts from when it is made."""

    def __init__(self, sites: Sequence[Any]) -> None:
        self._sites = sites
        self._before = self._totals()

    def for_each(self, count: int) -> str:
        if "transactions" in self._before:
            time.sleep(_STATISTICS_SECONDS)
        spent = self._totals()
        spent.subtract(self._before)
        return ", ".join(f"{total / count:.3g} {what}" for what, total in spent.items())

    def _totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for number, site in enumerate(self._sites, 1):
            totals[f"ms of web {number}"] = cpu_ms([psutil.Process(site.process.pid)])
        if "DATABASE_URL" in self._sites[0].environment:
            totals["ms of PostgreSQL"] = cpu_ms(postgres_processes())
            [(totals["transactions"], totals["writing"])] = self._sites[0].sql(
                "SELECT xact_commit, txid_current() FROM pg_stat_database"
                " WHERE datname = current_database()"
            )
        return totals


def postgres_processes() -> list[psutil.Process]:
    server = next(child for child in psutil.Process().children() if child.name() == "postgres")
    return [server, *server.children()]


def cpu_ms(processes: Sequence[psutil.Process]) -> int:
    return round(1000 * sum(sum(process.cpu_times()[:4]) for process in processes))
