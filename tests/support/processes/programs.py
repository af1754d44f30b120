"""Finding, starting and waiting for real programs."""

import os
import random
import shutil
import socket
import time
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
import pytest

from tests.support.quick import skip_if_quick

ROOT = Path(__file__).resolve().parents[3]

# Below those that the system hands out, and apart for each of the tests' processes. So nothing
# takes a server's port while it is starting or has been killed.
_FIRST_PORT = 20_000 + 500 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw23")[2:]) % 24)
_ports = cycle(random.sample(range(_FIRST_PORT, _FIRST_PORT + 500), 500))


def require_program(*names):
    """The first of these programs that is installed. Without one, CI fails and others skip."""
    debian_postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, debian_postgres), os.environ["PATH"]])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"{names[0]} is not installed")


def free_port():
    skip_if_quick()
    for port in islice(_ports, 500):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"no port from {_FIRST_PORT} on is free")


def is_listening(port):
    with socket.socket() as trial:
        return trial.connect_ex(("127.0.0.1", port)) == 0


def wait_for(check, what, seconds=120):
    """Returns the check's first true value. The limit only ends a hang; it times nothing."""
    began = time.monotonic()
    while not (value := check()):
        waited = time.monotonic() - began
        assert waited < seconds, f"gave up waiting for {what}"
        time.sleep(0.02 + min(waited / 20, 0.5))  # a check takes CPU from what it waits for
    return value


@contextmanager
def unable_to_write(pid=None):
    """As on a full disk: the process can make a file, and cannot put anything in one."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("this system cannot limit a running process")
    process = psutil.Process(pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
