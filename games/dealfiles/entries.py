"""The results of reading a file: deals, faults and notices."""

import datetime
from dataclasses import dataclass, field

from games.engine import Deck

LARGEST_FILE = 10 * 1024 * 1024
MOST_DEALS = 50_000


class RefusedFileError(ValueError):
    """Nothing can be taken from the file. The message says why."""


class BadDealError(ValueError):
    """One deal cannot be read. `line` is given where it is not the deal's first."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True, slots=True)
class Entry:
    """A deal, and what a file says about it."""

    game: str
    deck: Deck
    date: datetime.date | None = None
    title: str = ""
    note: str = ""
    review: str = ""
    # None lets the site decide.
    public: bool | None = None
    # It has been a daily, so it must not be another.
    played: bool = False
    number: int | None = None
    # The name of the format that it was read in, for the preview.
    format: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Fault:
    cause: str


@dataclass(frozen=True, slots=True)
class Aside:
    """A notice about text that was skipped and is no mistake, such as a title."""

    text: str


# A line of the file, counted from 1, and what begins there.
Finding = tuple[int, Entry | Fault | Aside]


def quoted(text: str) -> str:
    """A short piece of a file, safe to print in a message."""
    return repr(text if len(text) <= 30 else text[:30] + "…")
