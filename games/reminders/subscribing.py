"""Turns a player's reminder on and off, and keeps it in step with their browser."""

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.common import days
from games.models.reminder import Reminder, StartReminder
from games.reminders import hours, services

# In the session of the browser that gets the reminder: its endpoint.
SESSION_KEY = "reminder"


def of_player(player: Player) -> QuerySet[Reminder]:
    """Includes that of a guest whose merge into the player is waiting."""
    return Reminder.objects.filter(player__in=[player, *player.waiting_guests.all()])


def of_browser(session: SessionBase) -> QuerySet[Reminder]:
    return Reminder.objects.filter(endpoint=session.get(SESSION_KEY, ""))


def check(reminder: Reminder) -> None:
    """Raises `ValidationError` unless the reminder could be sent."""
    if not days.is_zone(reminder.zone):
        raise ValidationError(_("This site does not know your device’s time zone."))
    check_address(reminder)


def check_address(reminder: Reminder | StartReminder) -> None:
    from pywebpush import WebPusher, WebPushException  # slow to import

    if not services.allowed_origin(reminder.endpoint, settings.PUSH_HOSTS):
        raise ValidationError(_("This site does not send to your browser’s push service."))
    keys = {"p256dh": reminder.p256dh, "auth": reminder.auth}
    try:
        WebPusher({"endpoint": reminder.endpoint, "keys": keys}).encode(b"trial")
    except (ValueError, WebPushException):
        raise ValidationError('"p256dh" must be a public key on the curve P-256.') from None


@transaction.atomic
def store(session: SessionBase, reminder: Reminder) -> None:
    """Puts a checked reminder in place of the player's and the browser's earlier ones."""
    Player.objects.select_for_update(no_key=True).filter(pk=reminder.player_id).first()
    earlier = of_player(reminder.player) | Reminder.objects.filter(endpoint=reminder.endpoint)
    # The lock waits for a sending, so that another hour or browser gives no second one today.
    locked = list(earlier.select_for_update())
    if reminder.pk and reminder not in locked:
        return  # it was turned off meanwhile
    reminder.sent_at = max((each.sent_at for each in locked if each.sent_at), default=None)
    reminder.due_at = hours.following(
        reminder.hour, reminder.zone, timezone.now(), reminder.sent_at
    )
    earlier.delete()
    reminder.save()
    session[SESSION_KEY] = reminder.endpoint


def turn_off(session: SessionBase, player: Player | None) -> None:
    of_browser(session).delete()
    session.pop(SESSION_KEY, None)
    if player:
        of_player(player).delete()
