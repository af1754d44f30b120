"""Decides which reminders go out, and acts on the push services' replies.

They are not due work: thousands fall due on the hour, and a race's end would wait behind them.
A reminder is noted as sent before it is sent, so a crash can lose one but never repeat it.
"""

import logging
from concurrent.futures import Future, wait
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.common import days
from games.common.due import is_any_due
from games.models import Daily, FreeGame, Run
from games.models.reminder import Reminder
from games.reminders import hours, keys, message, services

if TYPE_CHECKING:
    from games.reminders.courier import Reply

log = logging.getLogger(__name__)

LATE_LIMIT = timedelta(hours=1)
MOST_UNANSWERED = 7
_KEPT_FOR_DEVICE = timedelta(hours=2)
_AT_ONCE = 100


class Sender:
    """Each web process has one, and calls `send_reminders` once a second."""

    def __init__(self) -> None:
        # Each with the reminder as it was before the sending, and the time of that.
        self._on_the_way: dict[Future[Reply], tuple[Reminder, datetime]] = {}

    def send_reminders(self) -> None:
        """Starts those that are due. It never waits for a push service."""
        self.take_replies()
        if not is_any_due(Reminder):
            return
        due = Reminder.objects.filter(due_at__lte=timezone.now()).select_related("player")
        for reminder in due.order_by("due_at")[:_AT_ONCE]:
            self._handle(reminder, timezone.now())

    def take_replies(self, seconds: float = 0) -> None:
        """Acts on the replies that have come, after waiting that long at most for all."""
        for future in wait(self._on_the_way, seconds).done:
            reminder, sent_at = self._on_the_way.pop(future)
            reply = future.result()
            sent = Reminder.objects.filter(endpoint=reminder.endpoint, sent_at=sent_at)
            if reply.is_gone:
                sent.delete()
            elif reply.retry_seconds is not None:
                again = timezone.now() + timedelta(seconds=reply.retry_seconds)
                if again - hours.latest(reminder.hour, reminder.zone, sent_at) < LATE_LIMIT:
                    sent.update(
                        due_at=again, sent_at=reminder.sent_at, unanswered=reminder.unanswered
                    )

    def _handle(self, reminder: Reminder, now: datetime) -> None:
        # Of several processes, only one finds the row as it was read.
        row = Reminder.objects.filter(pk=reminder.pk, due_at=reminder.due_at)
        origin = services.allowed_origin(reminder.endpoint, settings.PUSH_HOSTS)
        if reminder.sent_at and _has_played_since(reminder, reminder.sent_at):
            reminder.unanswered = 0
        is_possible = reminder.player.is_active and days.is_zone(reminder.zone)
        if not origin or not is_possible or reminder.unanswered >= MOST_UNANSWERED:
            row.delete()
            return
        due_at, count = hours.following(reminder.hour, reminder.zone, now), reminder.unanswered + 1
        if not _is_wanted(reminder, now):
            row.update(due_at=due_at, unanswered=reminder.unanswered)
        elif row.update(due_at=due_at, sent_at=now, unanswered=count):
            from games.reminders import courier  # slow to import

            content = message.write(reminder.language, is_last=count == MOST_UNANSWERED)
            ttl = int(min(_KEPT_FOR_DEVICE, days.ends_at(days.day_of(now)) - now).total_seconds())
            future = courier.send(reminder, origin, keys.site_key(), content, ttl)
            self._on_the_way[future] = reminder, now


def _is_wanted(reminder: Reminder, now: datetime) -> bool:
    hour_at = hours.latest(reminder.hour, reminder.zone, now)
    if now - hour_at >= LATE_LIMIT:
        log.warning("A reminder was due at %s, and is dropped as too late", hour_at)
        return False
    just_before = hour_at - timedelta(seconds=1)
    if hours.following(reminder.hour, reminder.zone, just_before, reminder.sent_at) != hour_at:
        return False  # a merged player had one today, in another browser
    # The day of the hour counts too, in case the site's midnight has passed since.
    begun = _runs(reminder).filter(daily__date__in=[days.day_of(hour_at), days.day_of(now)])
    return not begun.exists() and Daily.objects.filter(date=days.day_of(now)).exists()


def _has_played_since(reminder: Reminder, moment: datetime) -> bool:
    """A visit would not do: a browser checks its service worker for updates after a push."""
    games = FreeGame.objects.filter(player__in=_players(reminder), received_at__gt=moment)
    return _runs(reminder).filter(started_at__gt=moment).exists() or games.exists()


def _runs(reminder: Reminder) -> QuerySet[Run]:
    return Run.objects.filter(player__in=_players(reminder), started_at__isnull=False)


def _players(reminder: Reminder) -> list[int]:
    """A guest whose merge is waiting plays as the player that they will join."""
    return [reminder.player_id, reminder.player.joins_id or reminder.player_id]
