"""Lets one process wake another through a named pipe, so that the other need not poll."""

import os
import select
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


def ring(path: Path) -> None:
    """Never waits, and does nothing if nobody listens."""
    with suppress(OSError):
        pipe = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        try:
            os.write(pipe, b"\n")
        finally:
            os.close(pipe)


@contextmanager
def listening(paths: list[Path], deaf_seconds: float) -> Iterator[Callable[[float], None]]:
    """Gives a function that sleeps for so many seconds, or until one of the bells has rung.

    Where the file system has no named pipes, it sleeps for `deaf_seconds` at most.
    """

    def wait(seconds: float) -> None:
        for pipe in select.select(pipes, [], [], seconds)[0]:
            with suppress(BlockingIOError):  # another listener was first
                os.read(pipe, 1)

    with ExitStack() as opened:
        try:
            pipes = [_open(path, opened) for path in paths]
        except OSError:
            pipes = []
        yield wait if pipes else lambda seconds: time.sleep(min(seconds, deaf_seconds))


def _open(path: Path, opened: ExitStack) -> int:
    if not path.is_fifo():
        path.unlink(missing_ok=True)  # a copy of the folder may have made it a plain file
        os.mkfifo(path)
    # For writing too, or it would read as ended from when the first ringer has closed it.
    pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)
    opened.callback(os.close, pipe)
    return pipe
