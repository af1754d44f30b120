"""Reads a file of deals in any of the formats."""

from dataclasses import replace
from itertools import islice

from games.dealfiles import microsoft
from games.dealfiles.board_lines import Board
from games.dealfiles.boards import read_board
from games.dealfiles.decoding import lines_of
from games.dealfiles.entries import (
    MOST_DEALS,
    BadDealError,
    Entry,
    Fault,
    Finding,
    RefusedFileError,
)
from games.dealfiles.fields import read_fields
from games.dealfiles.scanning import Fields, scan
from games.engine import Variant


def read_deals(data: bytes, variant: Variant | None = None) -> list[Finding]:
    """Every deal and fault by line. `variant` is for deals that name none.

    Raises `RefusedFileError`, and nothing else.
    """
    drafts = list(islice(scan(lines_of(data)), MOST_DEALS + 1))
    if len(drafts) > MOST_DEALS:
        raise RefusedFileError(f"the file has more than {MOST_DEALS:,} deals; split it")
    if not drafts:
        raise RefusedFileError(
            'the file holds no deals: no deck, board, Microsoft number or row under a "deck" header'
        )
    findings = [_read(line, draft, variant) for line, draft in drafts]
    return sorted(findings, key=lambda finding: finding[0])


def _read(line: int, draft: Fields | Board | Fault, variant: Variant | None) -> Finding:
    if isinstance(draft, Fault):
        return line, draft
    try:
        if isinstance(draft, dict):
            return line, _numbered(read_fields(draft, variant))
        return line, _numbered(read_board(draft, variant))
    except BadDealError as error:
        return error.line or line, Fault(str(error))


def _numbered(entry: Entry) -> Entry:
    """Anyone can call up a FreeCell deal by its number, however it was written here."""
    if entry.game != microsoft.NUMBERED_GAME or entry.number:
        return entry
    number = microsoft.number_of(entry.deck)
    return replace(entry, number=number, public=True) if number else entry
