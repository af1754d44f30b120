"""The whole site's health, for Prometheus."""

from collections.abc import Iterable, Iterator

from django.db import DatabaseError
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.health import backups
from games.health import status as health
from games.models.health import BackupState


class HealthCollector(Collector):
    """The figures of the admin's health page, as gauges. Every web process gives the same."""

    def collect(self) -> Iterator[Metric]:
        try:
            figures, stock = health.figures(), health.duel_deals()
        except DatabaseError:
            figures = None
        yield GaugeMetricFamily("kabale_database_up", "Whether it answers.", figures is not None)
        if figures is None:
            return
        yield GaugeMetricFamily("kabale_live_runs", "Runs in progress.", figures.live_runs)
        yield GaugeMetricFamily("kabale_failed_tasks", "In the last day.", figures.failed_tasks)
        yield GaugeMetricFamily(
            "kabale_warnings", "On the admin's first page.", len(health.troubles(figures))
        )
        reserves = ((each.game, each.days) for each in figures.reserves)
        yield _gauges("kabale_reserve_days", "Days that have a deal in store.", "game", reserves)
        stocks = ((each.game, stock[each.game]) for each in figures.reserves)
        yield _gauges("kabale_duel_deals", "Fresh deals in the duels' stock.", "game", stocks)
        alive = ((each.process, not each.is_silent) for each in figures.processes)
        yield _gauges("kabale_service_up", "Whether it was seen lately.", "service", alive)
        yield _gauges("kabale_queued", "What waits for staff.", "queue", figures.queues.items())
        if figures.backup:
            yield from _of_backups(figures.backup)


def _of_backups(state: BackupState) -> Iterator[Metric]:
    for name, meaning, value in [
        ("failed", "Whether the last try failed.", bool(state.error)),
        ("due_timestamp_seconds", "When the next is due.", backups.due_at(state).timestamp()),
    ]:
        yield GaugeMetricFamily(f"kabale_backup_{name}", meaning, value)
    if state.good_at:
        made_at = state.good_at.timestamp()
        yield GaugeMetricFamily("kabale_backup_timestamp_seconds", "The last good one.", made_at)
        yield GaugeMetricFamily("kabale_backup_bytes", "The last good one's size.", state.size)


def _gauges(name: str, meaning: str, label: str, values: Iterable[tuple[str, int]]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values:
        family.add_metric([key], value)
    return family
