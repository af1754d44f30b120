"""Compiles kernels with Numba, and keeps the machine code between runs."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])


@cache
def _source_hash(folder: Path) -> str:
    source = hashlib.sha256()
    for path in sorted(folder.rglob("*.py")):
        source.update(path.read_bytes())
    return source.hexdigest()[:16]


def _cache_folder() -> Path:
    """A folder named by a hash of the source, as Numba misses changes in other files."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        root = Path(chosen)
    elif data := os.environ.get("KABALE_DATA_DIR"):
        root = Path(data).expanduser() / "kernels"
    else:
        root = user_cache_path("kabale") / "kernels"
    return root / _source_hash(Path(__file__).parent)


numba.config.CACHE_DIR = str(_cache_folder())


class _ForgivingCache(FunctionCache):
    """Compiles again if a cache file is damaged or the disk is full. Numba's own cache raises."""

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Adds the source beside the function, for those that are outside the solver."""
        beside = _source_hash(Path(self._py_func.__code__.co_filename).parent)
        return super()._index_key(signature, codegen), beside

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().save_overload(signature, compiled)


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = _ForgivingCache(function)  # noqa: SLF001 (in place of `cache=True`)
    return cast(F, compiled)


def helper(function: F) -> F:
    """Compile a function that only other compiled functions call. It allocates no arrays.

    Leaving out the Python wrapper and reference counts makes it quicker to compile and to call.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(F, numba.njit(error_model="numpy", **options)(function))


_c_clock = numba.types.ExternalFunction("clock", numba.types.long_())


@helper
def cpu_seconds() -> float:
    """The process's CPU time. It is a system call, so call it once in many states."""
    return float(_c_clock()) * 1e-6
