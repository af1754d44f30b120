"""Reads and checks the rule files. It is the engine's only module with I/O or a dependency."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from games.engine.cards import SUITS
from games.engine.variant import Building, Clearing, Variant

BUILT_IN_RULES = Path(__file__).with_name("rules")
_FAMILIES: dict[str, TypeAdapter[Any]] = {
    "building": TypeAdapter(Building),
    "clearing": TypeAdapter(Clearing),
}


class RuleFileError(ValueError):
    pass


class UnknownVariantError(ValueError):
    pass


@cache
def variants() -> Mapping[str, Variant]:
    """Every variant by slug, in display order: the built-in ones and `KABALE_RULES_DIR`."""
    folders = [BUILT_IN_RULES]
    if extra := os.environ.get("KABALE_RULES_DIR"):
        if not Path(extra).is_dir():
            raise RuleFileError(f"KABALE_RULES_DIR is {extra!r}, which is not a folder")
        folders.append(Path(extra))
    found: dict[str, Variant] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("*.json"))):
        if path.stem in found:
            raise RuleFileError(f"{path}: a built-in variant has this name")
        found[path.stem] = read_rule_file(path)
    return dict(sorted(found.items(), key=lambda item: item[1].order))


def get_variant(slug: str) -> Variant:
    try:
        return variants()[slug]
    except KeyError:
        known = ", ".join(variants())
        raise UnknownVariantError(f"unknown game {slug[:30]!r}; the games are {known}") from None


def read_rule_file(path: Path) -> Variant:
    try:
        fields = json.loads(path.read_bytes())
        if not isinstance(fields, dict) or str(fields.get("family")) not in _FAMILIES:
            raise ValueError('"family" must be "building" or "clearing"')
        reader = _FAMILIES[fields["family"]]
        text = json.dumps(fields | {"slug": path.stem})
        variant: Variant = reader.validate_json(text, strict=True, extra="forbid")
        _check_playable(variant)
    except ValidationError as error:
        raise RuleFileError(f"{path}: {_describe(error.errors()[0])}") from error
    except ValueError as error:
        raise RuleFileError(f"{path}: {error}") from error
    return variant


def _describe(fault: ErrorDetails) -> str:
    field = [part for part in fault["loc"] if isinstance(part, str)][-1]
    cause = {
        "missing": "is missing",
        "unexpected_keyword_argument": "is not a field",
        "literal_error": "must be one of " + ", ".join(re.findall(r"'(\w+)'", fault["msg"])),
    }.get(fault["type"], f"cannot be {json.dumps(fault['input'])}")
    return f'"{field}" {cause}'


def _is_in_range(value: object) -> bool:
    """False for a negative number or an empty list, however deep."""
    if isinstance(value, tuple):
        return bool(value) and all(map(_is_in_range, value))
    return not isinstance(value, int) or value >= 0


def _check_playable(variant: Variant) -> None:
    def require(holds: object, fault: str) -> None:
        if not holds:
            raise ValueError(fault)

    stock, suits = variant.stock, variant.suits
    for field, value in (asdict(variant) | (asdict(stock) if stock else {})).items():
        require(_is_in_range(value), f'"{field}" cannot be {json.dumps(value)}')
    require(re.fullmatch("[a-z][a-z0-9-]{0,31}", variant.slug), "name the file in a-z, 0-9 and -")
    require(suits and len(set(suits) & set(SUITS)) == len(suits), f'"suits" come from {SUITS}')
    require(not stock or (stock.draw and stock.passes != 0), '"draw" and "passes" start at 1')
    if isinstance(variant, Building):
        dealt = sum(variant.columns) + (len(suits) - 1 if variant.foundations == "beak" else 0)
        require(variant.face_up != 0, '"face_up" starts at 1')
        require(
            variant.copies == 1 or variant.foundations == "sequences",
            'several copies of a suit need "foundations": "sequences"',
        )
        require(
            variant.foundations != "beak" or not (stock or variant.face_up),
            "a game with a beak deals every card face up",
        )
    else:
        dealt = len(variant.tableau) * variant.depth
        require(variant.depth == 1 or len(variant.rows) == 1, "deep piles need a single row")
        require(stock and stock.to == "waste", "a clearing game needs a stock and a waste")
    left = len(variant.pack) - dealt
    require(dealt and left >= 0, f"the layout takes {dealt} of {len(variant.pack)} cards")
    require(bool(left) == bool(stock), f'{left} cards are left over for "stock"')
    require(len(variant.tableau) < 100, "the tableau has at most 99 piles")
