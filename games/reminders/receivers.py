from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import F
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player
from accounts.signals import exporting, merging
from games.models.reminder import Reminder, StartReminder
from games.reminders import starts, subscribing


@receiver(user_logged_out)
def _leave_the_device(request: HttpRequest, **kwargs: Any) -> None:
    """Someone else may use it next."""
    subscribing.of_browser(request.session).delete()
    StartReminder.objects.filter(endpoint=request.session.get(starts.SESSION_KEY, "")).delete()


@receiver(pre_delete, sender=Player)
def _forget_start_reminders(instance: Player, **kwargs: Any) -> None:
    """An entry outlives its player."""
    StartReminder.objects.filter(entrant__player=instance).delete()


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    """Of two reminders the guest's is kept, as it goes to the browser that is in use."""
    if Reminder.objects.filter(player=guest).exists():
        both = list(Reminder.objects.filter(player__in=[guest, account]).select_for_update())
        sent_at = max((each.sent_at for each in both if each.sent_at), default=None)
        Reminder.objects.filter(player=account).delete()
        Reminder.objects.filter(player=guest).update(player=account, sent_at=sent_at)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    fields = ("hour", "zone", "language", "endpoint", "sent_at", "unanswered")
    of_starts = StartReminder.objects.filter(entrant__player=player).order_by("pk")
    return {
        "reminder": Reminder.objects.filter(player=player).values(*fields).first(),
        "start_reminders": list(
            of_starts.values("language", "endpoint", tournament=F("entrant__tournament__key"))
        ),
    }
