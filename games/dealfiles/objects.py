"""Reads JSON: Kabale's own lines, Solvitaire's deals, and lists of cards or of columns."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from games.dealfiles.entries import Aside, BadDealError, Fault
from games.dealfiles.fields import field_name, unread_fields

_START = re.compile(r"[\s\[,]*\{")
_BETWEEN = re.compile(r"[\s\[\],]*")
_LAST_COMMA = re.compile(r",\s{0,20}\}(?=[\s,\]]{0,20}\Z)")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_DECODER = json.JSONDecoder(strict=False)
# Two packs with a card on each line, and room to spare.
_MOST_LINES = 400
_TABLEAU = "tableau piles"
_SOLVITAIRE = {_TABLEAU, "stock", "waste", "hole", "cells", "foundations", "foundation"}
_NUMBERED_RANK = re.compile(r"^1[123]?(?=[CDHS]$)", re.IGNORECASE)
_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def starts_object(line: str) -> bool:
    return bool(_START.match(line))


def end_of_object(lines: list[str], start: int) -> int:
    """The index after the object's last line."""
    return _end(lines, start, "{", "}") or start + 1


def _end(lines: list[str], start: int, opening: str, closing: str) -> int | None:
    depth = 0
    for at in range(start, min(len(lines), start + _MOST_LINES)):
        if at > start and starts_object(lines[at]):
            break
        bare = _STRING.sub("", lines[at])
        depth += bare.count(opening) - bare.count(closing)
        if depth <= 0:
            return at + 1
    return None


def read_list(lines: list[str], start: int) -> tuple[list[dict[str, str]], int] | None:
    """Reads a deck, or its columns, written as a JSON list over several lines."""
    if lines[start].strip() != "[":
        return None
    if end := _end(lines, start, "[", "]"):
        try:
            value = json.loads("".join(lines[start:end]))
            if not any(isinstance(item, str) and len(item) > 40 for item in value):
                return [{"deck": _deck_text(value)}], end
        except (ValueError, RecursionError):
            pass
    # Its lines are then read one by one.
    return [], start + 1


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
        if not isinstance(record, dict):
            yield Fault('a deal in JSON is an object with a "deck"')
            continue
        try:
            yield _fields(record) | (_solvitaire(record) if _TABLEAU in record else {})
        except BadDealError as error:
            yield Fault(str(error))
        yield from unread_fields(
            key for key in record if not (_TABLEAU in record and key in _SOLVITAIRE)
        )


def board_text(
    columns: Iterable[list[str]], stock: list[str], waste: list[str], home: list[str]
) -> str:
    """A board in fc-solve's notation. The stock is in drawing order."""
    piles = [("Talon", stock), ("Waste", waste), ("Foundations", home)]
    piles += [("", column) for column in columns]
    return "".join(f"{label}: {' '.join(pile)}\n" for label, pile in piles)


def _fields(record: dict[str, Any]) -> dict[str, str]:
    fields = {}
    for key, value in record.items():
        name = field_name(key)
        if name is None or value is None:
            continue
        if name == "deck" and isinstance(value, list):
            value = _deck_text(value)
        if isinstance(value, list | dict):
            raise BadDealError(f'"{name}" must be text')
        fields[name] = str(value)
    return fields


def _deck_text(items: list[Any]) -> str:
    """Turns a list of cards, or of columns (each a text or a list), into a deck field."""
    return "\n".join(" ".join(_pile(item, "deck")) for item in items)


def _solvitaire(record: dict[str, Any]) -> dict[str, str]:
    """Reads Solvitaire's deal. It lists piles from the bottom, so the stock is reversed."""

    def piles(key: str) -> list[list[str]]:
        value = record.get(key) or []
        return [_pile(item, key) for item in (value if isinstance(value, list) else [value])]

    def flat(*keys: str) -> list[str]:
        return [card for key in keys for pile in piles(key) for card in pile]

    if "deck" in map(field_name, record):
        raise BadDealError(f'the object has both "deck" and "{_TABLEAU}"; keep one')
    text = board_text(
        piles(_TABLEAU),
        flat("stock")[::-1],
        flat("waste", "hole"),
        flat("foundations", "foundation"),
    )
    return {"deck": f"{text}Cells: {' '.join(flat('cells'))}", "format": "Solvitaire's JSON"}


def _pile(value: Any, key: str) -> list[str]:
    cards = value if isinstance(value, list) else [value]
    if not all(isinstance(card, str) for card in cards):
        raise BadDealError(f'"{key}" must be text, or a list of cards such as "10H"')
    if key == "deck":
        return cards
    return [_NUMBERED_RANK.sub(lambda rank: _RANKS[rank[0]], card) for card in cards]
