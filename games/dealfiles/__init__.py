"""Reads and writes files of deals. Imports no Django."""

from games.dealfiles.entries import LARGEST_FILE, Aside, Entry, Fault, Finding, RefusedFileError
from games.dealfiles.microsoft import NUMBERED_GAME
from games.dealfiles.reading import read_deals
from games.dealfiles.writing import WRITERS, fields_of

__all__ = [
    "LARGEST_FILE",
    "NUMBERED_GAME",
    "WRITERS",
    "Aside",
    "Entry",
    "Fault",
    "Finding",
    "RefusedFileError",
    "fields_of",
    "read_deals",
]
