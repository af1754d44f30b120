from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.db.models import Q

from accounts import names
from accounts.models import Player
from games.services import journal


class Command(BaseCommand):
    help = "Makes someone with an account a curator or a moderator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("who", help="Their email address, username or name on the boards.")
        parser.add_argument("role", type=str.lower, choices=["curator", "moderator"])
        parser.add_argument("--remove", action="store_true", help="Takes the role away.")

    @transaction.atomic
    def handle(self, *, who: str, role: str, remove: bool, **options: Any) -> None:
        player, group = _find(who), Group.objects.get(name=role.title())
        if remove:
            player.groups.remove(group)
        else:
            player.groups.add(group)
        has_duties = player.groups.exists() or player.user_permissions.exists()
        Player.objects.filter(pk=player.pk).update(is_staff=has_duties or player.is_superuser)
        outcome = f"no longer a {role}" if remove else f"now a {role}"
        journal.record(by=None, subject=player, text=outcome.capitalize())
        self.stdout.write(f"{player.name} is {outcome}.")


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
