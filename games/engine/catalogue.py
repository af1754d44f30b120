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
EXTRA_RULES = BUILT_IN_RULES / "extra"
_FAMILIES: dict[str, TypeAdapter[Any]] = {
    "building": TypeAdapter(Building),
    "clearing": TypeAdapter(Clearing),
}


class RuleFileError(ValueError):
    pass


class UnknownVariantError(ValueError):
    pass


@cache
def all_variants() -> Mapping[str, Variant]:
    """Every variant that has a rule file, by slug and in display order."""
    found = {slug: read_rule_file(path) for slug, path in _rule_files().items()}
    return dict(sorted(found.items(), key=lambda item: item[1].order))


@cache
def variants() -> Mapping[str, Variant]:
    """`all_variants`, without the extra ones that `KABALE_GAMES` does not switch on."""
    named = {word.strip() for word in os.environ.get("KABALE_GAMES", "").split(",")}
    return {slug: it for slug, it in all_variants().items() if slug in named or not is_extra(slug)}


def is_extra(slug: str) -> bool:
    """Whether the variant comes with Kabale but is off by default."""
    return _rule_files()[slug].parent == EXTRA_RULES


def get_variant(slug: str) -> Variant:
    try:
        return all_variants()[slug]
    except KeyError:
        known = ", ".join(all_variants())
        raise UnknownVariantError(f"unknown game {slug[:30]!r}; the games are {known}") from None


@cache
def _rule_files() -> dict[str, Path]:
    """A site's own file takes the place of an extra one, which a later release may have added."""
    found = {path.stem: path for path in sorted(BUILT_IN_RULES.rglob("*.json"))}
    if folder := os.environ.get("KABALE_RULES_DIR"):
        if not Path(folder).is_dir():
            raise RuleFileError(f"KABALE_RULES_DIR is {folder!r}, which is not a folder")
        for path in sorted(Path(folder).glob("*.json")):
            if (BUILT_IN_RULES / path.name).exists():
                raise RuleFileError(f"{path}: a built-in variant has this name")
            found[path.stem] = path
    return found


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
    require(variant.copies <= 8, '"copies" is at most 8')
    require(not stock or (stock.draw and stock.passes != 0), '"draw" and "passes" start at 1')
    if isinstance(variant, Building):
        dealt = sum(variant.columns) + (len(suits) - 1 if variant.foundations == "beak" else 0)
        dealt += variant.filled_cells
        require(variant.filled_cells <= variant.cells, '"filled_cells" is more than "cells"')
        require(
            variant.face_down is None
            or (
                variant.face_up is None
                and len(variant.face_down) == len(variant.columns)
                and all(
                    n < max(1, size)
                    for n, size in zip(variant.face_down, variant.columns, strict=True)
                )
            ),
            '"face_down" is less than each of "columns", and needs "face_up": null',
        )
        require(variant.face_up != 0, '"face_up" starts at 1')
        require(
            variant.copies == 1 or variant.foundations != "beak",
            "a game with a beak has one copy of each suit",
        )
        require(
            variant.foundations != "beak" or not (stock or variant.face_up or variant.face_down),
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
