"""Keeps child processes running, and makes sure that none outlives its parent."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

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
    _is_released: bool = False

    @property
    def keeps_failing(self) -> bool:
        return self.false_starts >= _MOST_FALSE_STARTS

    @property
    def is_pausing(self) -> bool:
        return self._restart_at is not None

    def start(self) -> None:
        self._started_at, self._restart_at = time.monotonic(), None
        command = [*_KABALE, "service", self.name, "--supervised"]
        # In a group of its own, a terminal's Ctrl-C reaches only the parent. A whole new session
        # would get its own share of the CPU on Linux, and undo the worker's low priority.
        self._process = subprocess.Popen(
            command + self.options, bufsize=0, stdin=subprocess.PIPE, process_group=0
        )
        if self._is_released:
            self.release()

    def release(self) -> None:
        """Tells it that the database is migrated. The workers start before that, and wait."""
        self._is_released = True
        assert self._process.stdin is not None
        with suppress(BrokenPipeError):
            self._process.stdin.write(b"\n")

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


class Supervisor(ExitStack):
    """Restarts the children that end, and stops them all at the end of its `with` block."""

    def __init__(self) -> None:
        super().__init__()
        self._children: list[Child] = []
        self._signals: SimpleQueue[int] = SimpleQueue()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGCHLD):
            signal.signal(number, lambda caught, _: self._signals.put(caught))

    def start(self, *children: Child) -> None:
        for child in children:
            child.start()
            self._children.append(child)
            self.callback(child.stop)

    def watch(self, seconds: float = 5) -> bool:
        """Sleeps that long, or until a child ends. Returns False when it is told to stop."""
        if any(child.is_pausing for child in self._children):
            seconds = min(seconds, 0.1)
        with suppress(Empty):
            caught = self._signals.get(timeout=seconds)
            # A service manager signals the whole group, and then no child is to be restarted.
            while caught == signal.SIGCHLD:
                caught = self._signals.get(timeout=0.05)
            return False
        for child in self._children:
            child.restart_if_ended()
        return True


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


def exit_with_parent() -> threading.Event:
    """Exits when the parent's pipe closes, which happens however the parent dies.

    Returns an event that `Child.release` sets.
    """
    released = threading.Event()

    def watch() -> None:
        while os.read(sys.stdin.fileno(), 1):
            released.set()
        os._exit(0)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
    return released
