"""Database triggers for the calendar's rules that span tables.

They are installed after every migration and not in one, because SQLite loses a table's triggers
when Django rebuilds it.
"""

from typing import Any, NamedTuple

from django.db import connections, transaction
from django.db.models.signals import post_migrate, pre_migrate
from django.dispatch import receiver


class Rule(NamedTuple):
    name: str
    table: str
    # An update is checked when it changes one of these.
    columns: tuple[str, ...]
    refused_if: str
    message: str
    checks_inserts: bool = False
    # On PostgreSQL, two transactions that use the same deal take turns here.
    locks_deal: bool = False


_DEAL = "games_deal JOIN games_proveddeal ON deal_ptr_id = games_deal.id"
_RULES = [
    Rule(
        "daily_has_an_unused_deal",
        "games_daily",
        ("deal_id", "game"),
        f"""NOT EXISTS (
            SELECT 1 FROM {_DEAL}
            WHERE games_deal.id = NEW.deal_id AND games_deal.game = NEW.game AND verdict = 'won'
            AND review <> 'rejected' AND number IS NULL AND NOT is_public AND NOT is_raced
        ) OR EXISTS (SELECT 1 FROM games_race WHERE deal_id = NEW.deal_id)""",
        "a daily needs a proved, unused deal of its own variant",
        checks_inserts=True,
        locks_deal=True,
    ),
    Rule(
        "started_day_is_frozen",
        "games_daily",
        ("deal_id", "game", "date"),
        "EXISTS (SELECT 1 FROM games_run WHERE daily_id = OLD.id)",
        "a day that someone has started keeps its deal and its date",
    ),
    Rule(
        "scheduled_deal_stays_the_same",
        "games_deal",
        ("game", "deck", "verdict", "number"),
        "EXISTS (SELECT 1 FROM games_daily WHERE deal_id = OLD.id)",
        "the deal of a daily cannot change",
    ),
    Rule(
        "scheduled_deal_stays_secret",
        "games_proveddeal",
        ("is_public", "is_raced"),
        "EXISTS (SELECT 1 FROM games_daily WHERE deal_id = OLD.deal_ptr_id)",
        "the deal of a daily cannot go to free play or a race",
    ),
    Rule(
        "used_deal_stays_used",
        "games_proveddeal",
        ("is_public", "is_raced"),
        "(OLD.is_public AND NOT NEW.is_public) OR (OLD.is_raced AND NOT NEW.is_raced)",
        "a deal that free play or a race has had cannot become unused",
    ),
    Rule(
        "race_has_no_daily_deal",
        "games_race",
        ("deal_id",),
        "EXISTS (SELECT 1 FROM games_daily WHERE deal_id = NEW.deal_id)",
        "the deal of a daily cannot go to free play or a race",
        checks_inserts=True,
        locks_deal=True,
    ),
]
_PREFIX = "kabale_"


def _triggers(vendor: str) -> dict[str, list[str]]:
    """The statements that make each trigger, by its name."""
    differs = "IS NOT" if vendor == "sqlite" else "IS DISTINCT FROM"
    triggers = {}
    for rule in _RULES:
        changes = " OR ".join(f"NEW.{column} {differs} OLD.{column}" for column in rule.columns)
        events = {"update": f"WHEN ({changes})"} | ({"insert": ""} if rule.checks_inserts else {})
        for event, when in events.items():
            name = f"{_PREFIX}{rule.name}_on_{event}"
            head = f"TRIGGER {name} BEFORE {event} ON {rule.table} FOR EACH ROW {when}"
            write = _for_sqlite if vendor == "sqlite" else _for_postgresql
            triggers[name] = write(rule, name, head)
    return triggers


def _for_sqlite(rule: Rule, name: str, head: str) -> list[str]:
    check = f"SELECT RAISE(ABORT, '{rule.message}') WHERE {rule.refused_if}"
    return [f"DROP TRIGGER IF EXISTS {name}", f"CREATE {head} BEGIN {check}; END"]


def _for_postgresql(rule: Rule, name: str, head: str) -> list[str]:
    lock = f"PERFORM 1 FROM {_DEAL} WHERE games_deal.id = NEW.deal_id FOR NO KEY UPDATE;"
    function = f"""CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        {lock if rule.locks_deal else ""}
        IF {rule.refused_if} THEN RAISE check_violation USING MESSAGE = '{rule.message}'; END IF;
        RETURN NEW;
    END $$"""
    return [function, f"CREATE OR REPLACE {head} EXECUTE FUNCTION {name}()"]


@receiver(pre_migrate)
def _remove(sender: Any, using: str, plan: Any = None, **kwargs: Any) -> None:
    """Neither database lets a migration rework a table that a trigger mentions."""
    if sender.label != "games" or not plan:
        return
    connection = connections[using]
    if connection.vendor == "sqlite":
        find, drop = "SELECT name FROM sqlite_master WHERE type = 'trigger'", "DROP TRIGGER {}"
    else:
        find, drop = "SELECT tgname FROM pg_trigger", "DROP FUNCTION IF EXISTS {} CASCADE"
    with connection.cursor() as cursor:
        cursor.execute(find)
        for (name,) in cursor.fetchall():
            if name.startswith(_PREFIX):
                cursor.execute(drop.format(name))


@receiver(post_migrate)
def _install(sender: Any, using: str, **kwargs: Any) -> None:
    connection = connections[using]
    if sender.label != "games" or "games_run" not in connection.introspection.table_names():
        return
    with transaction.atomic(using), connection.cursor() as cursor:
        for statements in _triggers(connection.vendor).values():
            for statement in statements:
                cursor.execute(statement)
