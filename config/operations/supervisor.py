"""Keeps child processes running, and makes sure that none outlives its parent."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

log = logging.getLogger(__name__)

# -P keeps a stray `config` or `games` in the working directory off the path.
_KABALE = sys.executable, "-P", "-m", "config.cli"
_ERRAND_SECONDS = 6 * 60 * 60
_SETTLED_SECONDS = 30
_MOST_FALSE_STARTS = 3
_LONGEST_PAUSE_SECONDS = 30
_GRACE_SECONDS = 7
# These exit statuses mean that it was stopped from outside, and not that it failed to start.
_ENDED_FROM_OUTSIDE = (0, -signal.SIGKILL, -signal.SIGTERM)


@dataclass
class Child:
    """One `kabale service`. It ends when its standard input closes: see `exit_with_parent`."""

    name: str
    options: list[str] = field(default_factory=list)
    false_starts: int = 0
    _restart_at: float | None = None

    @property
    def keeps_failing(self) -> bool:
        return self.false_starts >= _MOST_FALSE_STARTS

    def start(self) -> None:
        self._started_at, self._restart_at = time.monotonic(), None
        command = [*_KABALE, "service", self.name, "--supervised"]
        # In a group of its own, a terminal's Ctrl-C reaches only the parent. A whole new session
        # would get its own share of the CPU on Linux, and undo the worker's low priority.
        self._process = subprocess.Popen(
            command + self.options, stdin=subprocess.PIPE, process_group=0
        )

    def restart_if_ended(self) -> None:
        """Restarts the process if it has ended, with growing pauses if it keeps failing."""
        now = time.monotonic()
        if self._restart_at is None and (status := self._process.poll()) is not None:
            self.stop()
            had_settled = now - self._started_at > _SETTLED_SECONDS
            is_false_start = not had_settled and status not in _ENDED_FROM_OUTSIDE
            self.false_starts = self.false_starts + 1 if is_false_start else 0
            pause = min(2**self.false_starts, _LONGEST_PAUSE_SECONDS) if self.keeps_failing else 0
            self._restart_at = now + pause
            log.warning("The %s process ended with status %s; starting it again", self.name, status)
        if self._restart_at is not None and now >= self._restart_at:
            self.start()

    def stop(self) -> None:
        """Lets the web process finish its work. The others are killed, as tasks can be repeated."""
        if self.name == "web":
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
        self._process.kill()
        self._process.wait()
        assert self._process.stdin is not None
        self._process.stdin.close()


class Errand:
    """A `kabale` command that runs beside its parent, and ends with it."""

    def __init__(self, *arguments: str) -> None:
        self._command = [*_KABALE, *arguments, "--supervised"]
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        self._deadline = time.monotonic() + _ERRAND_SECONDS
        self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE)

    def is_running(self) -> bool:
        """It also stops a command that has hung."""
        if self._process and (
            self._process.poll() is not None or time.monotonic() > self._deadline
        ):
            self._process.kill()
            self._process.communicate()
            self._process = None
        return self._process is not None


def exit_with_parent() -> None:
    """Exits when the parent's pipe closes, which happens however the parent dies."""

    def watch() -> None:
        while os.read(sys.stdin.fileno(), 1):
            pass
        os._exit(0)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
