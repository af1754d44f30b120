"""Writes deals so that `read_deals` gives them back unchanged."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator

from games.dealfiles.entries import Entry
from games.dealfiles.tables import guarded

_COLUMNS = ("game", "deck", "date", "note", "title", "review", "public", "played", "number")


def json_lines(entries: Iterable[Entry]) -> Iterator[str]:
    return (json.dumps(fields_of(entry)) + "\n" for entry in entries)


def csv_lines(entries: Iterable[Entry]) -> Iterator[str]:
    # Without the byte-order mark, Excel takes UTF-8 for Windows-1252.
    yield "\ufeff" + ",".join(_COLUMNS) + "\r\n"
    for entry in entries:
        row = io.StringIO()
        # Every cell is quoted, as a spreadsheet that splits at semicolons would cut a note in two.
        csv.writer(row, quoting=csv.QUOTE_ALL).writerow(map(_cell, fields_of(entry).values()))
        yield row.getvalue()


WRITERS: dict[str, Callable[[Iterable[Entry]], Iterator[str]]] = {
    "jsonl": json_lines,
    "csv": csv_lines,
}


def fields_of(entry: Entry) -> dict[str, object]:
    """All of an entry's fields, as JSON values."""
    fields = {name: getattr(entry, name) for name in _COLUMNS}
    return fields | {"deck": " ".join(entry.deck), "date": entry.date and entry.date.isoformat()}


def _cell(value: object) -> str:
    if value is None:
        return ""
    return guarded(value) if isinstance(value, str) else json.dumps(value)
