"""The admin's first page, which shows the site's health and can send a test mail."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.admin.pages import actor
from games.health import alerts, backups, status
from games.models.health import FailedTask


@require_POST
def send_test_mail(request: HttpRequest) -> HttpResponse:
    address = actor(request).email
    if address not in alerts.recipients():
        messages.error(request, "Warnings do not go to you.")
    elif failure := alerts.send_test(address):
        messages.error(request, f"The mail could not be sent. {failure}")
    else:
        messages.success(request, f"The mail server took a test mail to {address}.")
    return redirect("admin:index")


_FAILURES_SHOWN = 5


def health_panel(context: Any) -> dict[str, Any]:
    user = context["request"].user
    figures, recipients = status.figures(), alerts.recipients()
    failures = FailedTask.objects.filter(failed_at__gte=timezone.now() - status.FAILURES_COUNT_FOR)
    stocks, calibrating = status.duel_deals(), status.calibrating()
    return {
        "perms": context["perms"],
        "figures": figures,
        "reserves": [(it, stocks[it.game], calibrating.get(it.game)) for it in figures.reserves],
        "troubles": status.in_brief(status.troubles(figures)),
        "queues": [
            (queue, figures.queues[queue.title], user.has_perm(queue.permission))
            for queue in status.queues
        ],
        "failures": failures.order_by("-failed_at")[:_FAILURES_SHOWN],
        "recipients": len(recipients),
        "is_recipient": user.email in recipients,
        "mail_failure": failures.filter(task=alerts.MAILING).order_by("failed_at").last(),
        "mail_folder": settings.MAIL_FOLDER,
        "backup_hours": settings.BACKUP_HOURS,
        "backup_folder": settings.BACKUP_DIR,
        "backup_due_at": figures.backup and backups.due_at(figures.backup),
        "is_backup_missing": figures.backup and backups.is_missing(figures.backup),
        "low": status.LOW_RESERVE_DAYS,
    }
