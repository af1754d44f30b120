"""Reads and inserts a table's rows, bypassing `save` methods and signals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db import connection, connections
from django.db.models import Field, ForeignKey, JSONField, Model

from config.operations.backups.archive import BackupError, Table
from config.operations.backups.schema import Models

_AT_A_TIME = 1000
# A value of this type goes into that kind of field as it is, which saves much of a restore's time.
_READY = {
    **dict.fromkeys(["CharField", "TextField"], str),
    **dict.fromkeys(["BigAutoField", "BigIntegerField", "IntegerField", "SmallIntegerField"], int),
    **{f"Positive{size}IntegerField": int for size in ("", "Big", "Small")},
    "BooleanField": bool,
    "FloatField": float,
}


def read(model: type[Model]) -> Table:
    columns, key = list(_fields(model)), model._meta.pk.attname
    rows = model._base_manager.order_by(key).values_list(*columns)
    return Table(model._meta.label_lower, columns, rows.iterator(_AT_A_TIME))


def empty(models: Models) -> None:
    """Deletes the rows that migrations have added, since the backup has them too."""
    with connection.cursor() as cursor:
        for model in models.values():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def insert(table: Table, models: Models) -> None:
    fields = _fields(models[table.model]) if table.model in models else {}
    if set(fields) != set(table.columns):
        raise BackupError(f"the backup's {table.model} does not match its migrations")
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(fields[name].column)) for name in table.columns)
    target = f"{quote(models[table.model]._meta.db_table)} ({names})"
    converters = [_converter(fields[name]) for name in table.columns]
    ready = [_READY.get(_stored_as(fields[name])) for name in table.columns]
    rows: Iterator[list[Any]] = (
        [
            value if type(value) is kind else to_db(value)
            for to_db, kind, value in zip(converters, ready, row, strict=True)
        ]
        for row in table.rows
    )
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            statement = f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})"
            while some := list(islice(rows, _AT_A_TIME)):
                cursor.executemany(statement, some)


@contextmanager
def checked_afterwards(models: Models) -> Iterator[None]:
    """Checks the foreign keys of the rows that the block inserts. Needs a transaction."""
    if connection.vendor != "postgresql":
        yield
        connection.check_constraints()
        return
    # PostgreSQL would hold a pending check for each key in memory, and make them one by one.
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models.values()]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)"
            " FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
            [tables],
        )
        keys = cursor.fetchall()
        for table, name, _ in keys:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        yield
        for table, name, definition in keys:
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")


def _stored_as(field: "Field[Any, Any]") -> str:
    return (
        _stored_as(field.target_field)
        if isinstance(field, ForeignKey)
        else field.get_internal_type()
    )


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """Those of the model's own table: a parent model has its rows apart."""
    own = model._meta.local_fields
    return {field.attname: field for field in own if field.concrete and not field.generated}


def _converter(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    database = connections[connection.alias]  # the proxy is slow, and this runs for every value
    if isinstance(field, JSONField) and not field.null:
        return lambda value: field.get_db_prep_value(value, database)
    return lambda value: field.get_db_prep_save(field.to_python(value), database)
