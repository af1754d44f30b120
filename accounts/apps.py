from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.core.management import call_command
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import players
        from accounts.signin import mail  # noqa: F401 (mail registers a check)

        user_logged_in.connect(players.take_guest_in)
        post_migrate.connect(_make_table_of_attempts, sender=self)


def _make_table_of_attempts(using: str, **kwargs: Any) -> None:
    call_command("createcachetable", database=using, verbosity=0)
