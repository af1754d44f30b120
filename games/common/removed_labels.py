"""Keeps a name that a moderator has removed from coming back to the same club, entry or such."""

import hashlib

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from games.models.report import RemovedLabel


def note(kind: str, subject: int, name: str) -> None:
    RemovedLabel.objects.get_or_create(kind=kind, subject=subject, digest=_digest(name))


def forget(kind: str, subject: int, name: str) -> None:
    RemovedLabel.objects.filter(kind=kind, subject=subject, digest=_digest(name)).delete()


def refuse(kind: str, subject: int, name: str) -> None:
    if RemovedLabel.objects.filter(kind=kind, subject=subject, digest=_digest(name)).exists():
        raise ValidationError(_("A moderator has removed that name. Choose another."))


def _digest(name: str) -> str:
    return hashlib.blake2b(names.label_key(name).encode(), digest_size=16).hexdigest()
