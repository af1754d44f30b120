"""The file: gzipped JSON Lines of a header, each table's heading and rows, and the row counts."""

import base64
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import groupby
from typing import IO, Any, NamedTuple
from uuid import UUID

from django.utils.duration import duration_iso_string

FORMAT = 1

_FORMAT_KEY, _END_KEY = "kabale_backup", "row_counts"
_OPENING = f'{{"{_FORMAT_KEY}":'.encode()
_GZIP_MARK = b"\x1f\x8b"
_LONGEST_HEADER = 1_000_000


class BackupError(Exception):
    """The message says what is wrong, and what to do."""


@dataclass(frozen=True)
class Header:
    release: str
    made_at: str
    time_zone: str
    # Sessions are signed with it, and a guest has nothing but a session.
    secret_key: str
    # As `app.name`.
    migrations: list[str]
    last_ids: dict[str, int]


class Table(NamedTuple):
    model: str
    columns: list[str]
    rows: Iterable[Sequence[Any]]


def write(target: IO[bytes], header: Header, tables: Iterable[Table]) -> dict[str, int]:
    """Returns the number of rows of each model."""
    encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
    counts = {}
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=target, mtime=0) as packed:

        def put(record: object) -> None:
            packed.write(encode(record).encode() + b"\n")

        put({_FORMAT_KEY: FORMAT, **asdict(header)})
        for table in tables:
            put({"model": table.model, "columns": table.columns})
            counts[table.model] = 0
            for row in table.rows:
                put(row)
                counts[table.model] += 1
        put({_END_KEY: counts})
    return counts


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` takes. Django's own encoder drops microseconds."""
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise TypeError(f"a backup cannot hold a {type(value).__name__}")


def is_backup(source: IO[bytes]) -> bool:
    """By its beginning alone."""
    try:
        with _unpacked(source) as lines:
            return lines.read(len(_OPENING)) == _OPENING
    except (OSError, EOFError, zlib.error):
        return False


def check(source: IO[bytes]) -> tuple[Header, dict[str, int]]:
    """Reads the whole file, and returns its header and row counts if nothing is amiss."""
    source.seek(0)
    if source.read(2) != _GZIP_MARK:
        raise BackupError("the file is not a Kabale backup")
    try:
        with _unpacked(source) as lines:
            header = _header(lines.readline(_LONGEST_HEADER))
            counts: dict[str, int] = {}
            last = {}
            for line in lines:
                if line.startswith(b"{"):
                    last = json.loads(line)
                    counts |= {last["model"]: 0} if "model" in last else {}
                else:
                    counts[last["model"]] += 1
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
        raise BackupError(f"the backup is damaged or cut short ({error})") from error
    if last.get(_END_KEY) != counts:
        raise BackupError("the backup is damaged or cut short (rows are missing)")
    return header, counts


def tables(source: IO[bytes]) -> Iterator[Table]:
    """Of a file that `check` has passed. Each table's rows must be taken before the next."""
    with _unpacked(source) as lines:
        heading: dict[str, Any] = {}
        for kind, records in groupby(map(json.loads, lines), type):
            if kind is dict:
                *_, heading = records
            else:
                yield Table(heading["model"], heading["columns"], records)


def _unpacked(source: IO[bytes]) -> gzip.GzipFile:
    source.seek(0)
    return gzip.GzipFile(fileobj=source, mode="rb")


def _header(line: bytes) -> Header:
    if not line.startswith(_OPENING):
        raise BackupError("the file is not a Kabale backup")
    fields = json.loads(line)
    if fields.pop(_FORMAT_KEY) > FORMAT:
        raise BackupError(
            f"the backup is of Kabale {fields.get('release')}, a later release; upgrade first"
        )
    return Header(**fields)
