"""The benchmarks start sites as the tests do, which takes a folder for what the sites share."""

import os
from tempfile import TemporaryDirectory

_shared = TemporaryDirectory(prefix="kabale-benchmarks-")
os.environ.setdefault("TESTS_SHARED_DIR", _shared.name)
