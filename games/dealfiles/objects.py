"""JSON Lines, and the arrays and indented objects that other programs make of them."""

import json
import re
from collections.abc import Iterator

from games.dealfiles.entries import Aside, Fault
from games.dealfiles.fields import field_name, unread_fields

_START = re.compile(r"[\s\[,]*\{")
_BETWEEN = re.compile(r"[\s\[\],]*")
_LAST_COMMA = re.compile(r",\s{0,20}\}(?=[\s,\]]{0,20}\Z)")
_DECODER = json.JSONDecoder(strict=False)


def starts_object(line: str) -> bool:
    return bool(_START.match(line))


def end_of_object(lines: list[str], start: int) -> int:
    """The index after the object's last line."""
    opening = lines[start]
    if opening.strip("[, \t\r\n") == "{":
        for at in range(start + 1, len(lines)):
            if starts_object(lines[at]):
                break
            if lines[at].lstrip().startswith("}") and _indent(lines[at]) <= _indent(opening):
                return at + 1
    return start + 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def read_objects(text: str) -> Iterator[dict[str, str] | Fault | Aside]:
    text, at = _LAST_COMMA.sub("}", text), 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        try:
            record, at = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            yield Fault(f"not JSON: {error.msg.removesuffix(' at')} at column {error.colno}")
            return
        except (RecursionError, ValueError):
            yield Fault("the JSON is nested too deeply, or has too long a number")
            return
        yield _fields(record)
        if isinstance(record, dict):
            yield from unread_fields(record)


def _fields(record: object) -> dict[str, str] | Fault:
    if not isinstance(record, dict):
        return Fault('a deal in JSON is an object with a "deck"')
    fields = {}
    for key, value in record.items():
        name = field_name(key)
        if name is None or value is None:
            continue
        if name == "deck" and isinstance(value, list) and all(type(v) is str for v in value):
            value = "\n".join(value)
        if isinstance(value, list | dict):
            return Fault(f'"{name}" must be text')
        fields[name] = str(value)
    return fields
