"""Joins a page's script and the modules that it imports into one file, when files are collected.

A daily's page needs over seventy modules, and a request for each would be most of a visit's cost.
Each module becomes a function that runs once in a page, whichever files hold a copy of it.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

SOURCES = Path(__file__).with_name("static")
# These keep a file of their own, which runs before the rest of a page's modules.
SHARED = frozenset(
    f"js/{name}.js"
    for name in ("lessons/unpack", "site/site", "site/chips", "boards/board-page", "table/table")
)

_IMPORT = re.compile(r'^import (?:(\{[\w\s,]*\}|\* as \w+) from )?"(\.[^"]+)";\n', re.MULTILINE)
_LATER_IMPORT = re.compile(r'(?<![\w@{])import\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?:/\*\*.*?\*/|//[^\n]*)", re.MULTILINE | re.DOTALL)
_LEFT_OVER = re.compile(r"^(?:import |export ).*", re.MULTILINE)


@cache
def entries() -> frozenset[str]:
    """The modules that a browser asks for. The others exist only inside these."""
    modules = _modules()
    imported = {inner for module in modules for inner in needs(module)}
    return SHARED.union(modules - imported, *map(_loaded_later_by, modules))


def is_inner(name: str) -> bool:
    return name in _modules() and name not in entries()


@cache
def needs(module: str) -> tuple[str, ...]:
    """Every module that this one imports, directly or not, in the order that they run."""
    direct = [_resolve(module, path) for _, path in _IMPORT.findall(_source(module))]
    return tuple(dict.fromkeys(inner for each in direct for inner in (*needs(each), each)))


def linked(entry: str) -> str:
    """The text of an entry's file. A script that imports and exports nothing stays as it is."""
    if not needs(entry) and not _exports(entry):
        return _source(entry)
    shared = [module for module in needs(entry) if module in SHARED]
    loaded = {*shared, *(inner for module in shared for inner in needs(module))}
    # A module that is only loaded later finds in the page all that its loaders needed.
    if loaders := [module for module in _modules() if entry in _loaded_later_by(module)]:
        loaded |= set.intersection(*(set(needs(loader)) for loader in loaders))
    lines = [f'import "{_relative(module, entry)}";' for module in shared]
    lines.append("globalThis.modules ??= {};")
    for module in (*needs(entry), entry):
        lines += [] if module in loaded else _as_function(module, entry)
    lines.append(f'export const {{{_exports(entry)}}} = globalThis.modules["{entry}"];')
    return "\n".join(lines)


def _as_function(module: str, entry: str) -> Iterator[str]:
    def bind(found: re.Match[str]) -> str:
        if not found[1] and _resolve(module, found[2]) not in SHARED:
            raise ValueError(f"{module} imports {found[2]} for its effect, so add that to SHARED")
        names = (found[1] or "").removeprefix("* as ").replace(" as ", ": ")
        return names and f'const {names} = globalThis.modules["{_resolve(module, found[2])}"];\n'

    body = _EXPORT.sub(r"\1", _IMPORT.sub(bind, _COMMENT.sub("", _source(module))))
    if unknown := _LEFT_OVER.search(body):
        raise ValueError(f"{module} has a line that cannot be linked: {unknown[0]}")
    yield f'globalThis.modules["{module}"] ??= (() => {{'
    yield _LATER_IMPORT.sub(
        lambda found: f'import("{_relative(_resolve(module, found[1]), entry)}")', body
    )
    yield f"return {{{_exports(module)}}};\n}})();"


def _exports(module: str) -> str:
    return ", ".join(name for _, name in _EXPORT.findall(_source(module)))


@cache
def _loaded_later_by(module: str) -> set[str]:
    return {_resolve(module, path) for path in _LATER_IMPORT.findall(_source(module))}


@cache
def _modules() -> frozenset[str]:
    return frozenset(path.relative_to(SOURCES).as_posix() for path in SOURCES.rglob("*.js"))


def _source(module: str) -> str:
    return (SOURCES / module).read_text(encoding="utf-8")


def _resolve(module: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), path))


def _relative(module: str, entry: str) -> str:
    return f"./{posixpath.relpath(module, posixpath.dirname(entry))}"
