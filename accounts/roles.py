"""Staff roles are groups. The code defines their permissions, and each migration renews them."""

import re
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group, Permission
from django.db.models import Q
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from accounts.models import Player
from accounts.names import is_generated

_GENERATED_USERNAME = re.compile(r"(player|guest)-[0-9a-f]{16,}")

_roles: dict[str, list[str]] = {}


def is_suspended(player: Player) -> bool:
    """Whether a ban suspends the player's roles. Not a superuser's, who may have to lift it."""
    return player.is_banned and not player.is_superuser


def staff_name(player: Player) -> str:
    """The name shown to other staff: a chosen name, the username, or the start of the email."""
    if not is_generated(player.name):
        return player.name
    if not _GENERATED_USERNAME.fullmatch(player.username):
        return player.username
    return player.email.partition("@")[0] or player.name


def owner_of_address(address: str, other_than: Player | None = None) -> Player | None:
    """The account that signs in with this address, if any."""
    if "@" not in (address := address.strip()):
        return None
    confirmed = EmailAddress.objects.filter(email__iexact=address, verified=True).values("user")
    owners = Player.objects.filter(
        Q(email__iexact=address) | Q(username__iexact=address) | Q(pk__in=confirmed)
    )
    return next((owner for owner in owners.order_by("pk") if owner != other_than), None)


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
