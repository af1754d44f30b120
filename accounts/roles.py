"""Staff roles: groups whose permissions the code decides, and every migration renews."""

from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db.models import Q
from django.db.models.signals import post_migrate
from django.dispatch import receiver

_roles: dict[str, list[str]] = {}


def define_role(name: str, permissions: list[str]) -> None:
    """Adds permissions, written as `app.codename`, to the group of that name."""
    _roles.setdefault(name, []).extend(permissions)


@receiver(post_migrate)
def _renew_roles(sender: Any, using: str, **kwargs: Any) -> None:
    # Permissions are made app by app, and the last of ours to get them is this one.
    if sender.label != "accounts":
        return
    for name, permissions in _roles.items():
        wanted = Q(pk=None)
        for app, codename in (permission.split(".") for permission in permissions):
            wanted |= Q(content_type__app_label=app, codename=codename)
        group, _ = Group.objects.using(using).get_or_create(name=name)
        group.permissions.set(Permission.objects.using(using).filter(wanted))
