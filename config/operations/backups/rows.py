"""Reads and inserts a table's rows, bypassing `save` methods and signals."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from django.db import connection, connections
from django.db.models import Field, JSONField, Model

from config.operations.backups.archive import BackupError, Table
from config.operations.backups.schema import Models

_AT_A_TIME = 1000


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
    statement = (
        f"INSERT INTO {quote(models[table.model]._meta.db_table)} ({names}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    converters = [_converter(fields[name]) for name in table.columns]
    rows = (
        [to_db(value) for to_db, value in zip(converters, row, strict=True)] for row in table.rows
    )
    with connection.cursor() as cursor:
        while some := list(islice(rows, _AT_A_TIME)):
            cursor.executemany(statement, some)


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """Those of the model's own table: a parent model has its rows apart."""
    own = model._meta.local_fields
    return {field.attname: field for field in own if field.concrete and not field.generated}


def _converter(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    database = connections[connection.alias]  # the proxy is slow, and this runs for every value
    if isinstance(field, JSONField) and not field.null:
        return lambda value: field.get_db_prep_value(value, database)
    return lambda value: field.get_db_prep_save(field.to_python(value), database)
