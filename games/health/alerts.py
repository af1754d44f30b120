"""Checks the site's health and mails warnings, from the web process, as workers may be down."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from accounts import site_mail
from accounts.models import Player
from accounts.site_name import site_name
from games.common import days, queue
from games.dailies import schedule
from games.health import status
from games.models.health import Alarm, FailedTask, Heartbeat

log = logging.getLogger(__name__)

REMIND_AFTER = timedelta(days=1)
RETRY_AFTER = timedelta(minutes=5)
MAILING = "Mailing a warning"
# A trouble must last until the next check, so that a site that is starting sends no mail.
_PATIENCE, _PATIENCE_WHILE_MENDING = timedelta(seconds=45), timedelta(minutes=20)
_PING_AFTER = timedelta(seconds=45)
_FAILURES_KEPT = timedelta(days=7)


def check_site() -> None:
    """Fills the nearest days, and warns of troubles. Each web process calls it every minute."""
    _cover_the_coming_days()
    figures = status.figures()
    _raise_alarms(figures)
    _ping_idle_workers(figures.processes)
    FailedTask.objects.filter(failed_at__lt=timezone.now() - _FAILURES_KEPT).delete()


def recipients() -> list[str]:
    staff = Player.objects.filter(is_staff=True, is_active=True, is_banned=False).exclude(email="")
    keepers = staff.filter(Q(is_superuser=True) | Q(groups__name="Curator"))
    return sorted(set(keepers.values_list("email", flat=True)))


def send_test(address: str) -> str | None:
    """Sends a test mail. Returns the cause if that fails."""
    return _send("a test", "Warnings about the site will reach you like this.", [address])


def _cover_the_coming_days() -> None:
    # A running worker can make deals of the right grades, so then only the nearest days are filled.
    ahead = 1 if status.is_supply_running() else status.LOW_RESERVE_DAYS
    today = days.today()
    for day, game in schedule.open_days(settings.GAMES):
        if (day - today).days <= ahead:
            schedule.assign(game=game, day=day, any_grade=True)


def _ping_idle_workers(processes: list[status.Process]) -> None:
    """Sends idle workers an empty task, to get a heartbeat from them even when beat is down."""
    queues: dict[str, str] = {
        Heartbeat.Process.WORKER: settings.CELERY_TASK_DEFAULT_QUEUE,
        Heartbeat.Process.HINTS: queue.HINTS,
    }
    for each in processes:
        is_idle = each.seen_at is None or timezone.now() - each.seen_at > _PING_AFTER
        if is_idle and each.process in queues:
            queue.send("games.tasks.ping", queue=queues[each.process])


def _raise_alarms(figures: status.Figures) -> None:
    troubles, now = status.troubles(figures), timezone.now()
    Alarm.objects.exclude(key__in=[trouble.key for trouble in troubles]).delete()
    Alarm.objects.bulk_create(
        [
            Alarm(key=key, mail_at=now + (_PATIENCE_WHILE_MENDING if is_mending else _PATIENCE))
            for key, _, is_mending in troubles
        ],
        ignore_conflicts=True,
    )
    alarms = Alarm.objects.filter(key__in=[trouble.key for trouble in troubles])
    with transaction.atomic():
        # Only one process sends the mail. If it fails or dies, another tries after `RETRY_AFTER`.
        locked = list(alarms.select_for_update().order_by("key"))
        if not any(alarm.mail_at <= now for alarm in locked):
            return
        alarms.update(mail_at=now + RETRY_AFTER)
    if _mail(status.in_brief(troubles), figures):
        alarms.update(mail_at=now + REMIND_AFTER)


def _mail(troubles: list[status.Trouble], figures: status.Figures) -> bool:
    log.warning("The site needs attention: %s", " ".join(trouble.text for trouble in troubles))
    if not (addresses := recipients()):
        return False
    context = {"troubles": troubles, "reserves": figures.reserves, "site": settings.SITE_URL}
    body = render_to_string("admin/games/warning.txt", context | {"site_name": site_name()})
    more = f" (and {len(troubles) - 1} more)" if len(troubles) > 1 else ""
    return not _send(f"{troubles[0].headline}{more}", body, addresses)


def _send(subject: str, body: str, addresses: list[str]) -> str | None:
    """Returns the cause of a failure, which the health page also shows until a mail is sent."""
    failures = FailedTask.objects.filter(task=MAILING)
    try:
        site_mail.send(subject, body, addresses)
    except (OSError, ValueError) as error:  # `OSError` covers SMTP's errors
        failure = site_mail.cause_of(error)[:300]
        log.warning("Mail could not be sent: %s", failure)
        failures.delete()
        FailedTask.objects.create(task=MAILING, error=failure)
        return failure
    failures.delete()
    return None
