"""The `kabale` command."""

import atexit
import gc
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from config.operations.preparation import require_connection, require_current_database
from games.engine import RuleFileError

# These start at once and write nothing, as they never read the settings.
_WITHOUT_A_SITE = {"analyse", "check_rules", "puzzles", "replay", "solve"}
_WITHOUT_A_DATABASE = {
    "check",
    "collectstatic",
    "compilemessages",
    "diffsettings",
    "makemessages",
    "makemigrations",
    "sendtestemail",
}
# These commands neither migrate the database first nor require that it is migrated.
_AT_ANY_MIGRATION = {"backup", "migrate", "restore", "showmigrations", "sqlmigrate"}
_FOR_REPAIRS = {"dbshell", "shell"}
# The SQLite file and unsent mail hold coming deals, sessions and links that sign in.
_PRIVATE = 0o077

_OVERVIEW = """\
usage: kabale COMMAND [options]

Running a site
  serve             Migrates, then runs the whole site until Ctrl-C
  service NAME      Runs one of its processes: web, worker, hints or beat
  migrate           Brings the database up to this release
  check --deploy    Says what is unsafe for a public site
  backup, restore   Saves the site to a file, or makes it the one in a file
  createsuperuser   Makes an account for /admin/
  appoint           Makes a player a curator or a moderator

Deals
  import_deals      Proves the deals in a file, and adds them
  export_deals      Prints the site's deals
  solve             Decides whether games can be won
  replay            Plays moves, and prints the position
  analyse           Finds the move that lost a game
  puzzles           Finds positions in which only a few moves keep the win
  check_rules       Says what is wrong with a rule file, or how often it can be won

`kabale COMMAND --help` gives the options, and `kabale help` lists Django's commands too."""


def main() -> None:
    # Collecting garbage among the modules, as they load and at the exit, is a fifth of a start.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    argv = ["kabale", *sys.argv[1:]]
    try:
        _run(argv, command=argv[1] if len(argv) > 1 else "--help")
    except (ImproperlyConfigured, RuleFileError) as error:
        sys.exit(f"kabale: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(argv: list[str], command: str) -> None:
    if command in ("version", "--version"):
        print(version("kabale"))
        return
    if command in ("-h", "--help"):
        print(_OVERVIEW)
        return
    if command in _WITHOUT_A_SITE:
        load_command_class("games", command).run_from_argv(argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if command == "serve":  # it loads no models, and so starts its children sooner
        os.umask(_PRIVATE)
        load_command_class("config", command).run_from_argv(argv)
        return
    django.setup()
    is_help = not {"-h", "--help"}.isdisjoint(argv)
    if command in get_commands() and command not in _WITHOUT_A_DATABASE and not is_help:
        os.umask(_PRIVATE)
        _prepare_database(command, is_supervised="--supervised" in argv)
    execute_from_command_line(argv)


def _prepare_database(command: str, is_supervised: bool) -> None:
    if is_supervised:
        return  # `serve` has prepared it, and its children must be able to start during an outage
    if settings.EMBEDDED_DATABASE:
        if command not in _AT_ANY_MIGRATION:
            require_current_database()
    elif command in _AT_ANY_MIGRATION:
        require_connection()
    elif command not in _FOR_REPAIRS:
        require_current_database()


if __name__ == "__main__":
    main()
