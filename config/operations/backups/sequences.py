"""Saves and restores the last id that each table gave out.

It may be higher than any row's. Sessions and browsers remember ids, so a deleted guest's id must
never go to a new player.
"""

from collections.abc import Iterator, Mapping

from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import AutoField, Max

from config.operations.backups.schema import Models


def last_ids(models: Models) -> dict[str, int]:
    found = {}
    with connection.cursor() as cursor:
        for label, table, column in _numbered(models):
            if connection.vendor == "sqlite":
                cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
            else:
                cursor.execute(
                    f"SELECT last_value FROM {_name(cursor, table, column)} WHERE is_called"
                )
            if row := cursor.fetchone():
                found[label] = row[0]
    return found


def continue_from(saved: Mapping[str, int], models: Models) -> None:
    with connection.cursor() as cursor:
        for label, table, column in _numbered(models):
            highest = models[label]._base_manager.aggregate(last=Max("pk", default=0))["last"]
            if not (last := max(highest, saved.get(label, 0))):
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                cursor.execute("SELECT setval(%s, %s)", [_name(cursor, table, column), last])


def _numbered(models: Models) -> Iterator[tuple[str, str, str]]:
    for label, model in models.items():
        if isinstance(model._meta.pk, AutoField):
            yield label, model._meta.db_table, str(model._meta.pk.column)


def _name(cursor: CursorWrapper, table: str, column: str) -> str:
    cursor.execute(
        "SELECT pg_get_serial_sequence(%s, %s)", [connection.ops.quote_name(table), column]
    )
    return str(cursor.fetchone()[0])
