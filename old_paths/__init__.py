"""Keeps released dotted paths working after the code has moved. `table` lists the moves.

An old module is a stand-in that forwards reading and patching of its names to their new homes.
The root packages import this one, which installs the import hook.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from old_paths.table import MOVED

_MODULES = {path.partition(":")[0] for path in MOVED}
_PACKAGES = {path.rpartition(".")[0] for path in _MODULES}


def released_module(module: str, name: str) -> str:
    """The module that a name was in before it moved."""
    homes = [old for old, new in MOVED.items() if new == module and old.endswith(f":{name}")]
    homes += [old for old, new in MOVED.items() if new == module and ":" not in old]
    return homes[0].partition(":")[0] if homes else module


class _Forwarder(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name == "__all__" and not getattr(self, "__file__", None):
            return self._public_names()
        if not name.startswith("__"):
            if hasattr(self, "__path__") and find_spec(f"{self.__name__}.{name}"):
                return import_module(f"{self.__name__}.{name}")
            if home := self._home(name):
                return getattr(*home)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        is_submodule = getattr(value, "__name__", None) == f"{self.__name__}.{name}"
        if home := not is_submodule and self._home(name):
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if home := self._home(name):
            delattr(*home)
        else:
            super().__delattr__(name)

    def _home(self, name: str) -> tuple[ModuleType, str] | None:
        moved = MOVED.get(f"{self.__name__}:{name}") or MOVED.get(self.__name__)
        if not moved or name in vars(self) or name.startswith("__"):
            return None
        module, _, new_name = moved.partition(":")
        return import_module(module), new_name or name

    def _public_names(self) -> list[str]:
        prefix = f"{self.__name__}:"
        names = [path.removeprefix(prefix) for path in MOVED if path.startswith(prefix)]
        if moved := MOVED.get(self.__name__):
            names += vars(import_module(moved))
        return [name for name in names if not name.startswith("_")]


class _GoneLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Forwarder(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


class _ChangedLoader(SourceFileLoader):
    """Loads a module that still exists, but has lost names."""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Forwarder(spec.name)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _MODULES and name not in _PACKAGES:
            return None
        spec = PathFinder.find_spec(name, path)
        # An upgraded checkout may have an old folder with only `__pycache__` in it, and no origin.
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _GoneLoader(), is_package=name in _PACKAGES)
        if name in _MODULES:
            spec.loader = _ChangedLoader(name, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder())
