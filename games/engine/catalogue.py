"""Reads and checks the rule files."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from games.engine.cards import SUITS
from games.engine.variant import Building, Clearing, Variant

BUILT_IN_RULES = Path(__file__).with_name("rules")
_FAMILIES = {"building": Building, "clearing": Clearing}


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
        variant: Variant = _convert(fields | {"slug": path.stem}, _FAMILIES[fields["family"]], "")
        _check_playable(variant)
    except ValueError as error:
        raise RuleFileError(f"{path}: {error}") from error
    return variant


def _convert(value: Any, kind: Any, field: str) -> Any:
    """Turn JSON into the annotated type `kind`, naming the field that does not fit."""
    origin, options = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value is None else _convert(value, options[0], field)
    if origin is tuple and isinstance(value, list) and value:
        return tuple(_convert(item, options[0], field) for item in value)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        hints = get_type_hints(kind)
        if odd := sorted(hints.keys() ^ value.keys()):
            raise ValueError(f'"{odd[0]}" is {"missing" if odd[0] in hints else "not a field"}')
        return kind(**{name: _convert(value[name], hint, name) for name, hint in hints.items()})
    if origin is Literal:
        if value not in options:
            raise ValueError(f'"{field}" must be one of {", ".join(options)}')
    elif type(value) is not kind or (kind is int and value < 0):
        raise ValueError(f'"{field}" cannot be {json.dumps(value)}')
    return value


def _check_playable(variant: Variant) -> None:
    def require(holds: object, fault: str) -> None:
        if not holds:
            raise ValueError(fault)

    stock, suits = variant.stock, variant.suits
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
