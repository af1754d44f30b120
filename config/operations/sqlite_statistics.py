"""Tells SQLite's planner what a large site looks like.

With no statistics it takes every index for a good one, and may read a million runs to find a few.
Gathering them on the site would hold the write lock, and a young site's would mislead it later.
So every site has the same ones, which `python -m benchmarks.year --statistics` writes.
"""

from pathlib import Path
from typing import Any

from django.db import connections, transaction

# A line has a table, an index, its number of rows, and how many share each further column.
FILE = Path(__file__).with_suffix(".txt")
# The rows of any other table, which SQLite would take to have a million.
SMALL_TABLE = 1000


def install(sender: Any, using: str, **kwargs: Any) -> None:
    """Receives `post_migrate`, as a table loses its statistics when Django rebuilds it."""
    connection = connections[using]
    if sender.label != "games" or connection.vendor != "sqlite":
        return
    # A skip-scan would go through every player's part of an index.
    lines = FILE.read_text().splitlines()
    rows: list[Any] = [f"{line} noskipscan".split(maxsplit=2) for line in lines]
    others = set(connection.introspection.table_names()) - {table for table, *_ in rows}
    rows += [(table, None, str(SMALL_TABLE)) for table in sorted(others)]
    with transaction.atomic(using), connection.cursor() as cursor:
        cursor.execute("ANALYZE sqlite_master")  # makes the table
        cursor.execute("DELETE FROM sqlite_stat1")
        cursor.executemany("INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", rows)
        cursor.execute("ANALYZE sqlite_master")  # reads it
