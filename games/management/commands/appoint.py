from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group
from django.core.management.base import BaseCommand, CommandError
from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts import names
from accounts.models import Player
from accounts.roles import is_suspended
from games.common import audit_log


class Command(BaseCommand):
    help = "Makes someone with an account a curator, a moderator or a superuser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("who", help="Their email address, username or name on the boards.")
        parser.add_argument("role", type=str.lower, choices=["curator", "moderator", "superuser"])
        parser.add_argument("--remove", action="store_true", help="Takes the role away.")

    @transaction.atomic
    def handle(self, *, who: str, role: str, remove: bool, **options: Any) -> None:
        player = _find(who)
        if role == "superuser":
            player.is_superuser = not remove
        elif remove:
            player.groups.remove(Group.objects.get(name=role.title()))
        else:
            player.groups.add(Group.objects.get(name=role.title()))
        has_duties = player.groups.exists() or player.user_permissions.exists()
        player.is_staff = has_duties or player.is_superuser
        try:
            player.save(update_fields=["is_staff", "is_superuser"])
        except IntegrityError:  # only staff could ever share an address
            raise CommandError("another player has their address; change it first") from None
        outcome = f"no longer a {role}" if remove else f"now a {role}"
        audit_log.record(by=None, subject=player, text=outcome.capitalize())
        self.stdout.write(f"{player.name} is {outcome}.")
        if is_suspended(player) and not remove:
            self.stdout.write("They are banned, so the desk stays closed until that is lifted.")


def _find(who: str) -> Player:
    matches = Q(email__iexact=who) | Q(username=who) | Q(name_key=names.name_key(who))
    found = list(Player.objects.filter(matches)) if who else []
    if not found:
        raise CommandError(f"nobody has the email address, username or name {who!r}")
    if len(found) > 1:
        choices = ", ".join(f"{player.username} ({player.name})" for player in found)
        raise CommandError(f"{who!r} fits more than one player: {choices}")
    if found[0].is_guest:
        raise CommandError(f"{found[0].name} is a guest, and must make an account first")
    return found[0]
