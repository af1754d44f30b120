"""Finds the rule files: those that come with Kabale, and the site's own."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from games.engine.rule_file import RuleFileError as RuleFileError
from games.engine.rule_file import read_rule_file as read_rule_file
from games.engine.variant import Variant

BUILT_IN_RULES = Path(__file__).with_name("rules")
EXTRA_RULES = BUILT_IN_RULES / "extra"
# Sites could have files of these names before Kabale had the games.
_LATECOMERS = frozenset({"eightoff", "scorpion", "fortythieves"})


class UnknownVariantError(ValueError):
    pass


def all_variants() -> Mapping[str, Variant]:
    """Every variant that has a rule file, by slug and in display order."""
    return _read_all(_own_folder())


def variants() -> Mapping[str, Variant]:
    """`all_variants`, without the extra ones that `KABALE_GAMES` does not switch on."""
    return _switched_on(_own_folder(), os.environ.get("KABALE_GAMES", ""))


def is_shipped(slug: str) -> bool:
    """Whether the variant's file comes with Kabale, and is not the site's own."""
    path = _rule_files(_own_folder()).get(slug)
    return path is not None and path.parent in (BUILT_IN_RULES, EXTRA_RULES)


def get_variant(slug: str) -> Variant:
    try:
        return all_variants()[slug]
    except KeyError:
        known = ", ".join(all_variants())
        raise UnknownVariantError(f"unknown game {slug[:30]!r}; the games are {known}") from None


def read_candidate(path: Path) -> Variant:
    """Reads a file that is meant for `KABALE_RULES_DIR`, or is a copy of a built-in one."""
    if path.is_file() and path.suffix != ".json":
        raise RuleFileError(f"{path}: the site reads only files whose names end in .json")
    variant = read_rule_file(path)
    if _is_taken(path) and read_rule_file(BUILT_IN_RULES / path.name) != variant:
        raise _name_is_taken(path)
    return variant


def _own_folder() -> str:
    return os.environ.get("KABALE_RULES_DIR", "")


@cache
def _switched_on(folder: str, games: str) -> dict[str, Variant]:
    named, files = {word.strip() for word in games.split(",")}, _rule_files(folder)
    return {
        slug: variant
        for slug, variant in _read_all(folder).items()
        if slug in named or files[slug].parent != EXTRA_RULES
    }


@cache
def _read_all(folder: str) -> dict[str, Variant]:
    found, faults = {}, []
    for slug, path in _rule_files(folder).items():
        try:
            found[slug] = read_rule_file(path)
        except RuleFileError as error:
            faults.append(str(error))
    if faults:
        advice = "Mend or move each such file. `kabale check_rules FILE` checks one."
        raise RuleFileError("\n".join([*faults, advice]))
    return dict(sorted(found.items(), key=lambda item: item[1].order))


@cache
def _rule_files(folder: str) -> dict[str, Path]:
    """A site's own file takes the place of one that a later release may have added."""
    found = {path.stem: path for path in sorted(BUILT_IN_RULES.rglob("*.json"))}
    if folder and not Path(folder).is_dir():
        raise RuleFileError(f"KABALE_RULES_DIR is {folder!r}, which is not a folder")
    # Editors and macOS leave hidden files beside the real ones.
    for path in sorted(Path(folder).glob("[!.]*.json")) if folder else ():
        if _is_taken(path):
            raise _name_is_taken(path)
        found[path.stem] = path
    return found


def _is_taken(path: Path) -> bool:
    return (BUILT_IN_RULES / path.name).exists() and path.stem not in _LATECOMERS


def _name_is_taken(path: Path) -> RuleFileError:
    return RuleFileError(f"{path}: a built-in variant has this name; rename the file")
