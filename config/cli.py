"""The `kabale` command."""

import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from config.preparation import migrate_database
from games.engine import RuleFileError

# These start at once and write nothing, as they never read the settings.
_WITHOUT_A_SITE = {"analyse", "replay", "solve"}
_WITHOUT_MIGRATING = {
    "backup",
    "check",
    "collectstatic",
    "compilemessages",
    "diffsettings",
    "makemessages",
    "help",
    "makemigrations",
    "migrate",
    "restore",
    "serve",
    "service",
    "showmigrations",
    "sqlmigrate",
}


def main() -> None:
    argv = ["kabale", *sys.argv[1:]]
    try:
        _run(argv, command=argv[1] if len(argv) > 1 else "help")
    except (ImproperlyConfigured, RuleFileError) as error:
        sys.exit(f"kabale: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(argv: list[str], command: str) -> None:
    if command in ("version", "--version"):
        print(version("kabale"))
        return
    if command in _WITHOUT_A_SITE:
        load_command_class("games", command).run_from_argv(argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    asks_for_help = command.startswith("-") or "--help" in argv
    if settings.EMBEDDED_DATABASE and command not in _WITHOUT_MIGRATING and not asks_for_help:
        migrate_database()
    execute_from_command_line(argv)


if __name__ == "__main__":
    main()
