"""Keeps child processes running, and makes sure that none outlives its parent."""

import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

log = logging.getLogger(__name__)

_SETTLED_SECONDS = 30
_MOST_FALSE_STARTS = 3
_GRACE_SECONDS = 7


class KeepsFailingError(RuntimeError):
    pass


@dataclass
class Child:
    """One `kabale service`. It ends when its standard input closes: see `exit_with_parent`."""

    name: str
    options: list[str] = field(default_factory=list)
    false_starts: int = 0

    def start(self) -> None:
        self._started_at = time.monotonic()
        # -P keeps a stray `config` or `games` in the working directory off the path.
        command = [sys.executable, "-P", "-m", "config.cli", "service", self.name, "--supervised"]
        # In a group of its own, a terminal's Ctrl-C reaches only the parent. A whole new session
        # would get its own share of the CPU on Linux, and undo the worker's low priority.
        self._process = subprocess.Popen(
            command + self.options, stdin=subprocess.PIPE, process_group=0
        )

    def restart_if_ended(self) -> None:
        status = self._process.poll()
        if status is None:
            return
        self.stop()
        had_settled = time.monotonic() - self._started_at > _SETTLED_SECONDS
        self.false_starts = 0 if had_settled else self.false_starts + 1
        if self.false_starts >= _MOST_FALSE_STARTS:
            raise KeepsFailingError(f"the {self.name} process keeps ending (status {status})")
        log.warning("The %s process ended with status %s; starting it again", self.name, status)
        self.start()

    def stop(self) -> None:
        """The web process may finish its work. Tasks can repeat, so the others end at once."""
        if self.name == "web":
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
        self._process.kill()
        self._process.communicate()


def exit_with_parent() -> None:
    """The parent's end of the pipe closes however it dies, even by `kill -9`."""

    def watch() -> None:
        while os.read(sys.stdin.fileno(), 1):
            pass
        os._exit(0)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
