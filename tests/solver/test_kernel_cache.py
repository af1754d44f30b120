"""The folder of compiled kernels, after a power cut and on a full disk."""

import numba
import pytest

from games.solver.jit import entry
from tests.support.processes.programs import unable_to_write


def double(number):
    return 2 * number


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def is_loaded_from_the_cache():
    kernel = entry(double)
    assert kernel(21) == 42
    return bool(kernel.stats.cache_hits)


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"], ids=["index", "code"])
def test_an_emptied_file_is_compiled_anew_and_replaced(folder, pattern):
    assert not is_loaded_from_the_cache()
    [file] = folder.rglob(pattern)
    file.write_bytes(b"")
    assert [is_loaded_from_the_cache(), is_loaded_from_the_cache()] == [False, True]


def test_a_kernel_that_cannot_be_saved_still_runs():
    with unable_to_write():
        is_loaded_from_the_cache()
    assert not is_loaded_from_the_cache()
