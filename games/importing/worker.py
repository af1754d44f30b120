"""Works on an import for a few seconds at a time. Only workers import it."""

import time

from django.db.models import F
from django.utils import timezone

from games.importing import jobs, storing
from games.models.deal_import import DealImport

# Short, as the task that supplies dailies shares the worker and expires after 30 s.
TURN_SECONDS = 8.0


def take_turn(batch_id: int, turn: int, seconds: float = TURN_SECONDS) -> None:
    """Solves and stores lines for about `seconds`, then queues the next turn."""
    solving = DealImport.objects.filter(pk=batch_id, state=DealImport.State.SOLVING)
    if not solving.filter(turn=turn).update(turn=F("turn") + 1, active_at=timezone.now()):
        return
    batch = DealImport.objects.select_related("importer").get(pk=batch_id)
    deadline = time.monotonic() + seconds
    while line := batch.lines.filter(is_settled=False).order_by("pk").first():
        solved = storing.solve(line, storing.SEARCH_SECONDS)
        with storing.paced_transaction():
            # Meanwhile it may have been stopped, or given to another worker.
            if not solving.filter(turn=turn + 1).update(active_at=timezone.now()):
                return
            storing.store(line, solved, batch.importer)
            line.save()
        if time.monotonic() >= deadline:
            jobs.queue_turn(batch_id, turn + 1)
            return
    jobs.finish(batch)
