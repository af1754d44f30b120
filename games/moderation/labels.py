"""Names that belong to a club or a tournament, and not to a player: reporting and replacing them.

A feature registers each kind of name that it has, and calls `removed_labels.refuse` before a
player sets one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts import limits, names
from accounts.models import Player
from games.common import audit_log, removed_labels
from games.models.report import LabelReport


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    model: Any
    field: str
    # Takes a player, who may be None, and a public id. Gives the row, if they may see it.
    find: Callable[[Any, str], Any]
    # Tells staff where the name is shown.
    where: Callable[[Any], str]
    # Takes the row and its new name, and stores that. It may raise `ValidationError`.
    rename: Callable[[Any, str], None]

    def row(self, subject: int) -> Any:
        return self.model.objects.filter(pk=subject).first()


kinds: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    kinds[kind.name] = kind


def find(*, viewer: Player | None, kind: str, public_id: str) -> Model:
    row: Model | None = kinds[kind].find(viewer, public_id) if kind in kinds else None
    if row is None or not getattr(row, kinds[kind].field):
        raise Http404(_("There is no such name."))
    return row


def report(*, reporter: Player, kind: str, row: Model) -> None:
    """A repeated report is ignored, even after a moderator has answered the first."""
    limits.spend("reports", reporter.pk)
    name = getattr(row, kinds[kind].field)
    LabelReport.objects.get_or_create(kind=kind, subject=row.pk, name=name, reporter=reporter)


def open_reports() -> QuerySet[LabelReport]:
    return LabelReport.objects.filter(is_open=True)


@transaction.atomic
def rename(*, moderator: Player, kind: str, row: Model, name: str) -> None:
    """Replaces a name, which then cannot be taken again there, and closes the reports of it."""
    field = kinds[kind].field
    row.refresh_from_db()
    before = getattr(row, field)
    name = names.clean_label(name, row._meta.get_field(field).max_length)  # type: ignore[union-attr, arg-type]
    if names.label_key(name) == names.label_key(before):
        raise ValidationError("That is the name it has, or too like it.")
    removed_labels.forget(kind, row.pk, name)
    kinds[kind].rename(row, name)
    removed_labels.note(kind, row.pk, before)
    open_reports().filter(kind=kind, subject=row.pk).update(is_open=False)
    audit_log.record(by=moderator, subject=row, text=f"Renamed from “{before}” to “{name}”")


@transaction.atomic
def let_stand(*, moderator: Player, kind: str, subject: int) -> None:
    closed = open_reports().filter(kind=kind, subject=subject).update(is_open=False)
    if closed and (row := kinds[kind].row(subject)):
        audit_log.record(by=moderator, subject=row, text="Let the name stand")


def forget_gone() -> int:
    """Deletes the reports of what has been deleted, as they hold a copy of its name."""
    removed = 0
    for kind in kinds.values():
        named = kind.model.objects.filter(pk=OuterRef("subject")).exclude(**{kind.field: ""})
        removed += LabelReport.objects.filter(~Exists(named), kind=kind.name).delete()[0]
    return removed
