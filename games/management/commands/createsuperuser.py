import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.core.management.base import CommandError

from accounts.models import Player
from accounts.roles import owner_of_address
from accounts.signin import credentials

_SIGNS_IN_BY = ("username", "email")


class _PromotedError(Exception):
    """No new account is needed."""


class Command(createsuperuser.Command):
    help = "Makes an account for /admin/, or offers to promote the player who has its address."

    def handle(self, *args: Any, **options: Any) -> None:
        is_asking = options["interactive"] and self.stdin.isatty()
        try:
            for name in _SIGNS_IN_BY:
                given = options.get(name)
                if given is None and not options["interactive"]:
                    given = os.environ.get(f"DJANGO_SUPERUSER_{name.upper()}")
                if owner := owner_of_address(given or ""):
                    if is_asking:
                        self._offer_promotion(owner)
                    raise CommandError(
                        f"{_taken(owner)} Promote them: kabale appoint {owner.username} superuser"
                    )
            super().handle(*args, **options)
        except _PromotedError:
            pass

    def get_input_data(self, field: Any, message: str, default: str | None = None) -> str | None:
        """None asks again."""
        typed: str | None = super().get_input_data(field, message, default)
        if field.name in _SIGNS_IN_BY and (owner := owner_of_address(typed or "")):
            self._offer_promotion(owner)
            return None
        return typed

    def _offer_promotion(self, owner: Player) -> None:
        answer = input(f"{_taken(owner)} Make them a superuser instead? [y/N] ")
        if answer.strip().lower() in ("y", "yes"):
            call_command("appoint", owner.username, "superuser", stdout=self.stdout)
            raise _PromotedError


def _taken(owner: Player) -> str:
    doubt = "" if credentials.is_confirmed(owner) else ", but has not confirmed that it is theirs"
    return f"The player {owner.name} has that address{doubt}."
