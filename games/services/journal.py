"""The log of who did what."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import Model, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.roles import staff_name
from accounts.signals import exporting, merging
from games.models import Run
from games.models.curating import Deed

LOOKED, WATCHED = "Looked at the cards", "Watched the replay"

_LONGEST_SUBJECT = 200


def record(*, by: Player | None, subject: Model | str, text: str) -> None:
    """Call it in the deed's own transaction. `by` is None for a command or a task."""
    Deed.objects.create(
        actor=by,
        actor_name=staff_name(by) if by else "The site",
        text=text,
        subject=_label(subject)[:_LONGEST_SUBJECT],
        **({} if isinstance(subject, str) else _address(subject)),
    )


def about(subject: Model) -> QuerySet[Deed]:
    return Deed.objects.filter(**_address(subject)).order_by("-at", "-pk")


def latest_id() -> int:
    return Deed.objects.order_by("pk").values_list("pk", flat=True).last() or 0


def change_since(subject: Model, deed_id: int) -> Deed | None:
    return about(subject).filter(pk__gt=deed_id).exclude(text__in=[LOOKED, WATCHED]).first()


def catch_up() -> None:
    """Takes in what the admin's stock forms have logged, some of it in bulk and with no signal."""
    taken = Deed.objects.exclude(admin_entry=None).values("admin_entry")
    entries = LogEntry.objects.exclude(pk__in=taken).select_related("user", "content_type")
    Deed.objects.bulk_create([_deed(entry, entry.user) for entry in entries], ignore_conflicts=True)


def _label(subject: Model | str) -> str:
    if isinstance(subject, Run):
        contest = subject.daily or f"a race of {subject.deal.variant.name}"
        return f"{subject.player.name}’s run in {contest}"
    return str(subject)


def _address(subject: Model) -> dict[str, str]:
    # A proved deal has the history of the deal that it once was.
    meta = next(iter(subject._meta.get_parent_list()), type(subject))._meta
    return {"subject_model": meta.label_lower, "subject_id": str(subject.pk)}


def _deed(entry: LogEntry, actor: Player | None) -> Deed:
    kind = entry.content_type
    return Deed(
        admin_entry=entry.pk,
        at=entry.action_time,
        actor=actor,
        actor_name=staff_name(entry.user),
        text="Deleted" if entry.is_deletion() else entry.get_change_message().rstrip("."),
        subject=entry.object_repr,
        subject_model=f"{kind.app_label}.{kind.model}" if kind else "",
        subject_id=(entry.object_id or "")[:64],
    )


@receiver(pre_delete, sender=LogEntry)
def _outlive_the_actor(instance: LogEntry, **kwargs: Any) -> None:
    Deed.objects.bulk_create([_deed(instance, None)], ignore_conflicts=True)


@receiver(merging)
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    Deed.objects.filter(actor=guest).update(actor=account)


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    # Without the subjects and notes, which are about other people.
    times = Deed.objects.filter(actor=player).order_by("at").values_list("at", flat=True)
    return {"staff_actions_at": [at.isoformat() for at in times]}
