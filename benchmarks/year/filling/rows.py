"""Writes many rows quickly: into SQLite, and from there into PostgreSQL."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from config.operations.backups import rows as stored_rows
from config.operations.backups import schema, sequences


class Rows:
    """Takes values by column, as SQLite stores them. The tables must be empty."""

    def __init__(self) -> None:
        self._waiting: dict[type[Model], list[tuple[Any, ...]]] = defaultdict(list)
        self._last_ids: Counter[type[Model]] = Counter()

    def next_id(self, model: type[Model]) -> int:
        self._last_ids[model] += 1
        return self._last_ids[model]

    def add(self, model: type[Model], **values: Any) -> int:
        """Returns the row's id. Columns that are left out get their defaults."""
        row = _defaults(model) | values
        if row.get("id", 0) is None:
            row["id"] = self.next_id(model)
        self._waiting[model].append(tuple(row.values()))
        return int(row.get("id", 0))

    def flush(self) -> None:
        for model, rows in self._waiting.items():
            columns = list(map(connection.ops.quote_name, _defaults(model)))
            blanks = ", ".join("?" * len(columns))
            insert = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({blanks})"
            connection.connection.executemany(insert, rows)
            rows.clear()


@cache
def _defaults(model: type[Model]) -> dict[str, Any]:
    return {
        field.attname: field.get_db_prep_save(field.get_default(), connection)
        for field in model._meta.local_fields
        if field.concrete
    }


def copy_from(file: Path, conditions: Mapping[str, str] = {}) -> None:
    """Gives an empty site the rows of one on SQLite, in the tables and columns that it has."""
    models = schema.models_at(schema.applied())
    with closing(sqlite3.connect(file)) as source, transaction.atomic(), _in_bulk():
        stored_rows.empty(models)
        for model in models.values():
            table, fields = model._meta.db_table, model._meta.local_fields
            columns = ", ".join(f'"{field.column}"' for field in fields if field.concrete)
            rows = source.execute(f"SELECT {columns} FROM {table} WHERE {conditions.get(table, 1)}")
            _insert(f"{table} ({columns})", rows)
        sequences.continue_from({}, models)


def _insert(target: str, rows: sqlite3.Cursor) -> None:
    cursor = connection.connection.cursor()
    if connection.vendor == "sqlite":
        blanks = ", ".join("?" * len(rows.description))
        cursor.executemany(f"INSERT INTO {target} VALUES ({blanks})", rows)
        return
    with cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


@contextmanager
def _in_bulk() -> Iterator[None]:
    """On PostgreSQL, it builds the indexes afterwards, and checks nothing that SQLite has."""
    cursor = connection.connection.cursor()
    if connection.vendor == "sqlite":
        cursor.execute("PRAGMA cache_size = -1000000")
        yield
        return
    cursor.execute("SET LOCAL session_replication_role = replica")
    indexes = cursor.execute(
        "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'"
        " AND indexname NOT IN (SELECT conname FROM pg_constraint)"
    ).fetchall()
    cursor.execute("; ".join(f'DROP INDEX "{name}"' for name, _ in indexes))
    yield
    cursor.execute("; ".join(definition for _, definition in indexes))
