"""Refuses a form that was drawn before a change which its sender would have wanted to see.

A form carries what it showed in hidden fields called `seen_…`. One without them is taken as it is.
"""

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.http import HttpRequest

from games.common import audit_log


def refuse_if_changed(request: HttpRequest, name: str, now: object, change: str) -> None:
    """Call it in the transaction that acts, with the row locked."""
    if request.POST.get(f"seen_{name}", str(now)) != str(now):
        raise ValidationError(f"Nothing was done: since your page was drawn, {change}.")


def refuse_if_logged(request: HttpRequest, subject: Model) -> None:
    """For a list, which carries the log's length and not the state of every row."""
    seen = request.POST.get("seen_log", "")
    if seen.isdecimal() and len(seen) < 18 and (deed := audit_log.change_since(subject, int(seen))):
        raise ValidationError(
            f"{deed.subject} has changed since your list was drawn. {deed.actor_name}: {deed.text}."
        )
