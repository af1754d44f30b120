"""Reminds entrants that their tournament is about to begin.

The row is deleted before the push is sent, so a crash can lose one but never repeat it.
"""

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models.reminder import StartReminder
from games.reminders import keys, message, services
from games.tournaments.calendar_entry import NOTICE

# In the session of a browser that gets any: its endpoint.
SESSION_KEY = "start_reminder"
_AT_ONCE = 250


def send_start_reminders() -> None:
    """Starts those that are due, also when a director starts early. It waits for no service."""
    is_near = Q(entrant__tournament__next_at__lte=timezone.now() + NOTICE)
    is_near &= Q(entrant__tournament__is_paused=False)
    due = StartReminder.objects.filter(is_near | Q(entrant__tournament__next_at=None))
    for reminder in due.select_related("entrant__tournament")[:_AT_ONCE]:
        # Of several processes, only one finds the row.
        is_claimed, _ = StartReminder.objects.filter(pk=reminder.pk).delete()
        entrant, tournament = reminder.entrant, reminder.entrant.tournament
        is_out = entrant.is_removed or entrant.is_banned or entrant.has_left
        is_off = tournament.ended_at or tournament.is_cancelled
        origin = services.allowed_origin(reminder.endpoint, settings.PUSH_HOSTS)
        if is_claimed and origin and not (is_out or is_off):
            from games.reminders import courier  # slow to import

            content = message.write_start(reminder.language, tournament)
            courier.send(reminder, origin, keys.site_key(), content, 2 * NOTICE.seconds)
