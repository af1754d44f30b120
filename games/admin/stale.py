"""Refuses a form if what it showed has changed since its page was drawn.

A form carries what it showed in hidden fields named `seen_…`. A form without them is accepted.
"""

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.http import HttpRequest

from games.common import audit_log


def refuse_if_changed(request: HttpRequest, name: str, now: object, change: str) -> None:
    """Compares `seen_{name}` with `now`. Call it in the transaction, with the row locked."""
    if request.POST.get(f"seen_{name}", str(now)) != str(now):
        raise ValidationError(f"Nothing was done: since your page was drawn, {change}.")


def refuse_if_logged(request: HttpRequest, subject: Model) -> None:
    """Refuses if the audit log has a change to the subject that is newer than the list's page."""
    seen = request.POST.get("seen_log", "")
    is_id = seen.isdecimal() and len(seen) < 18
    if is_id and (entry := audit_log.change_since(subject, int(seen))):
        change = f"{entry.actor_name}: {entry.text}"
        raise ValidationError(f"{entry.subject} has changed since your list was drawn. {change}.")
