"""Tunes the Python process for thousands of sockets."""

import gc
import resource
import sys

_MOST_FILES = 65_536


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is soft, and a process may raise its own."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def shorten_collector_pauses() -> None:
    """Makes garbage collections, which pause every socket, shorter and rarer."""
    from games.common import rush  # it needs Django

    def pace(phase: str, info: object) -> None:
        # A full one stops 2,000 sockets for a third of a second, so it waits for a rush to end.
        gc.set_threshold(10_000, 3, 300 if rush.is_on() else 30)

    gc.freeze()
    gc.callbacks.append(pace)
    gc.collect(0)


def take_short_turns() -> None:
    """After each call to the system, the event loop waits this long for a thread that is busy."""
    sys.setswitchinterval(0.001)


def skip_unread_debug_text() -> None:
    """Autobahn formats all its settings for each socket, which is a fifth of a handshake."""
    from autobahn.websocket import protocol

    protocol.pformat = lambda *args, **kwargs: ""
