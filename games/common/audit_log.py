"""The log of who did what."""

from django.contrib.admin.models import LogEntry
from django.db.models import Model, QuerySet

from accounts.models import Player
from accounts.roles import staff_name
from games.models import Run
from games.models.curating import AuditEntry
from games.models.deal import name_of_game

LOOKED, WATCHED = "Looked at the cards", "Watched the replay"

_LONGEST_SUBJECT = 200


def record(*, by: Player | None, subject: Model | str, text: str) -> None:
    """Adds an entry. Call it in the action's transaction. `by` is None for a command or a task."""
    AuditEntry.objects.create(
        actor=by,
        actor_name=staff_name(by) if by else "The site",
        text=text,
        subject=_label(subject)[:_LONGEST_SUBJECT],
        **({} if isinstance(subject, str) else _address(subject)),
    )


def about(subject: Model) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(**_address(subject)).order_by("-at", "-pk")


def latest_id() -> int:
    return AuditEntry.objects.order_by("pk").values_list("pk", flat=True).last() or 0


def change_since(subject: Model, entry_id: int) -> AuditEntry | None:
    return about(subject).filter(pk__gt=entry_id).exclude(text__in=[LOOKED, WATCHED]).first()


def catch_up() -> None:
    """Copies entries from Django's own admin log, which writes some in bulk without a signal."""
    taken = AuditEntry.objects.exclude(admin_entry=None).values("admin_entry")
    entries = LogEntry.objects.exclude(pk__in=taken).select_related("user", "content_type")
    AuditEntry.objects.bulk_create(
        [from_admin_log(entry, entry.user) for entry in entries], ignore_conflicts=True
    )


def _label(subject: Model | str) -> str:
    if isinstance(subject, Run):
        contest = subject.daily or f"a {subject.kind} of {name_of_game(subject.deal.game)}"
        return f"{subject.player.name}’s run in {contest}"
    return str(subject)


def _address(subject: Model) -> dict[str, str]:
    # A `ProvedDeal` shares the log of its `Deal`.
    meta = next(iter(subject._meta.get_parent_list()), type(subject))._meta
    return {"subject_model": meta.label_lower, "subject_id": str(subject.pk)}


def from_admin_log(entry: LogEntry, actor: Player | None) -> AuditEntry:
    kind = entry.content_type
    return AuditEntry(
        admin_entry=entry.pk,
        at=entry.action_time,
        actor=actor,
        actor_name=staff_name(entry.user),
        text="Deleted" if entry.is_deletion() else entry.get_change_message().rstrip("."),
        subject=entry.object_repr,
        subject_model=f"{kind.app_label}.{kind.model}" if kind else "",
        subject_id=(entry.object_id or "")[:64],
    )
