"""Reads a rule file, and says in plain words what is wrong with it."""

import json
import re
from dataclasses import asdict, fields
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from games.engine import limits
from games.engine.limits import shown
from games.engine.variant import Building, Clearing, Stock, Variant

LARGEST_FILE = 16_000
_MOST_FAULTS = 6
_FAMILIES = {"building": Building, "clearing": Clearing}
_READERS: dict[str, TypeAdapter[Any]] = {name: TypeAdapter(it) for name, it in _FAMILIES.items()}
_KINDS = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in double quotes",
    "tuple_type": "a list in [ ]",
    "dataclass_type": "null, or fields in { }",
}
# What people write by habit, as the text looks where the parser stops.
_HABITS = {
    r"//|/\*|#": "JSON has no comments",
    r",?\s*[]}]": "a comma or a value is out of place; the last item has no comma after it",
    r"['\u2018-\u201f]": 'JSON needs straight double quotes (")',
    r"`": "remove the lines with ``` around the text",
    r"True|False|None": "write true, false and null in lower case",
    r"\xa0": "this is a no-break space; type an ordinary one",
    r"[A-Za-z]": 'a word needs double quotes (") around it',
}
_MAY_BE_NULL = ("face_up", "face_down", "passes")


class RuleFileError(ValueError):
    pass


def read_rule_file(path: Path) -> Variant:
    try:
        found = _parse(_contents(path))
        variant = _variant(found | {"slug": path.stem}) if isinstance(found, dict) else None
        if variant is None:
            raise ValueError("the file must be the game's fields, in { }")
        if faults := [*filter(None, [limits.slug_fault(path.stem)]), *limits.faults_of(variant)]:
            raise ValueError(_listed(faults))
    except ValueError as error:
        raise RuleFileError(f"{path}: {error}") from error
    return variant


def to_text(variant: Variant) -> str:
    """The whole variant, to be stored."""
    return json.dumps(asdict(variant), separators=(",", ":"))


@lru_cache(maxsize=128)
def from_text(text: str) -> Variant:
    """Reads what `to_text` wrote. It checks no limits, which a later release may have narrowed."""
    return _variant(json.loads(text))


def _contents(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise ValueError("this is not a file")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise ValueError(f"the file cannot be read: {error.strerror}") from error
    if len(data) > LARGEST_FILE:
        raise ValueError(f"the file is too large; a rule file has at most {LARGEST_FILE:,} bytes")
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise ValueError("the file is a word processor's document; save it as plain text")
    return data


def _parse(data: bytes) -> object:
    try:
        return json.loads(data, object_pairs_hook=_without_contradictions, parse_int=_short_int)
    except UnicodeDecodeError:
        raise ValueError("the file's encoding is not UTF-8; save it as UTF-8") from None
    except RecursionError:
        raise ValueError("the file's lists are nested too deeply") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise ValueError("the file is empty") from None
        rest = error.doc[error.pos :]
        causes = (cause for habit, cause in _HABITS.items() if re.match(habit, rest))
        plain = "a comma is missing before this" if "','" in error.msg else error.msg.lower()
        cause = next(causes, plain) if rest else "the file ends too early"
        where = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"not valid JSON at {where}: {cause}") from None


def _short_int(digits: str) -> int:
    if len(digits) > 18:
        raise ValueError(f"the number {digits[:18]}… is too long")
    return int(digits)


def _without_contradictions(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    for name, value in pairs:
        if json.dumps(found[name]) != json.dumps(value):
            raise ValueError(f"{shown(name)} is given twice")
    return found


def _variant(found: dict[str, Any]) -> Variant:
    family = str(found.get("family"))
    if family not in _FAMILIES:
        raise ValueError('"family" must be "building" or "clearing"')
    try:
        reader = _READERS[family]
        variant: Variant = reader.validate_json(json.dumps(found), strict=True, extra="forbid")
    except ValidationError as error:
        raise ValueError(_listed([_describe(fault, family) for fault in error.errors()])) from error
    return variant


def _describe(fault: ErrorDetails, family: str) -> str:
    names = [part for part in fault["loc"] if isinstance(part, str)]
    if not names:
        return "the file has a broken character, or lists that are nested too deeply"
    field, is_in_stock = shown(names[-1]), len(names) > 1
    if fault["type"] == "missing":
        return f"{field} is missing" + ' from "stock"' * is_in_stock
    if fault["type"] == "unexpected_keyword_argument":
        known = [each.name for each in fields(Stock if is_in_stock else _FAMILIES[family])]
        owner = '"stock"' if is_in_stock else f"a {family} game"
        meant = "".join(f' (is it "{it}"?)' for it in get_close_matches(names[-1], known, 1))
        return f"{field} is not a field of {owner}{meant}"
    if fault["type"] == "literal_error":
        return f"{field} must be one of " + ", ".join(re.findall(r"'(\w+)'", fault["msg"]))
    kind = _KINDS.get(fault["type"], "another kind of value")
    if names[-1] == "rows" and fault["type"] == "tuple_type":
        return f"{field} must have a list for each row, as in [[1], [0, 2]]"
    if isinstance(fault["loc"][-1], int):
        return f"{field} has {shown(fault['input'])} where it needs {kind}"
    or_null = ", or null" * (names[-1] in _MAY_BE_NULL)
    return f"{field} cannot be {shown(fault['input'])}; it must be {kind}{or_null}"


def _listed(faults: list[str]) -> str:
    faults = list(dict.fromkeys(faults))
    more = [f"and {len(faults) - _MOST_FAULTS} more"] * (len(faults) > _MOST_FAULTS)
    return "\n  ".join(faults[:_MOST_FAULTS] + more)
