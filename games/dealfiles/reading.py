"""Reads a file of deals in any of the formats."""

import re
from dataclasses import replace

from games.dealfiles.board_lines import Board, fewest_boards
from games.dealfiles.boards import read_board
from games.dealfiles.decoding import GUESSED, lines_of, text_of
from games.dealfiles.entries import (
    MOST_DEALS,
    Aside,
    BadDealError,
    Entry,
    Fault,
    Finding,
    RefusedFileError,
    quoted,
)
from games.dealfiles.fields import read_fields
from games.dealfiles.formats import BOARD, FORMATS, Fields
from games.dealfiles.layouts import is_bare_square
from games.dealfiles.public import public_number
from games.dealfiles.scanning import scan
from games.dealfiles.stated_order import check_stated_order
from games.engine import Variant, get_variant

_TOO_MANY = f"the file has more than {MOST_DEALS:,} deals; split it"
_MOST_ASIDES = 10
_NOT_ASCII = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")
_SQUARE = Aside(
    "a square board was read one column a line, as fc-solve writes it, but could also be rows; "
    'if so, begin its lines with "Row 1:" and so on'
)


def read_deals(data: bytes, variant: Variant | None = None) -> list[Finding]:
    """Every deal, fault and aside by line. `variant` is for deals that name none.

    Raises `RefusedFileError`, and nothing else.
    """
    text, encoding = text_of(data)
    # Scanning so many boards takes seconds.
    if text.count("\n") > 4 * MOST_DEALS and fewest_boards(text) > MOST_DEALS:
        raise RefusedFileError(_TOO_MANY)
    drafts: list[tuple[int, Fields | Board | Fault]] = []
    asides: dict[Aside, int] = {}
    lines = lines_of(text)
    for line, draft in scan(lines):
        if isinstance(draft, Aside):
            asides.setdefault(draft, line)
        elif len(drafts) < MOST_DEALS:
            if isinstance(draft, list) and is_bare_square(draft):
                asides.setdefault(_SQUARE, line)
            drafts.append((line, draft))
        else:
            raise RefusedFileError(_TOO_MANY)
    if not drafts:
        raise RefusedFileError(
            'the file holds no deals: no row under a "deck" header, and none of these: '
            + "; ".join(f"{each.name} ({each.example.strip()})" for each in FORMATS)
        )
    findings = [_read(line, draft, variant) for line, draft in drafts] + _first_few(asides)
    check_stated_order(lines, findings, has_square=_SQUARE in asides)
    if encoding in GUESSED:
        findings += _first_guess(lines, GUESSED[encoding])
    return sorted(findings, key=lambda finding: finding[0])


def _first_guess(lines: list[str], encoding: str) -> list[Finding]:
    """A notice that shows the first word that another encoding would spell differently."""
    for number, line in enumerate(lines, start=1):
        if not line.isascii() and (word := _NOT_ASCII.search(line)):
            remark = f"the file was read as {encoding}, which gives {quoted(word[0])}"
            return [(number, Aside(f"{remark}; if that is misspelt, save it as UTF-8"))]
    return []


def _first_few(asides: dict[Aside, int]) -> list[Finding]:
    found: list[Finding] = [(line, aside) for aside, line in asides.items()]
    if (more := len(found) - _MOST_ASIDES) > 1:
        rest = Aside(f"{more:,} more titles or unknown fields, from here on, were passed over")
        found[_MOST_ASIDES:] = [(found[_MOST_ASIDES][0], rest)]
    return found


def _read(line: int, draft: Fields | Board | Fault, variant: Variant | None) -> Finding:
    if isinstance(draft, Fault):
        return line, draft
    try:
        if isinstance(draft, dict):
            return line, _numbered(read_fields(draft, variant))
        entry = read_board(draft, variant)
        return line, _numbered(replace(entry, format=f"{BOARD.name}: {entry.format}"))
    except BadDealError as error:
        return error.line or line, Fault(str(error))


def _numbered(entry: Entry) -> Entry:
    """Adds the deal's public number, if it has one. Anyone can look such a deal up."""
    number = entry.number or public_number(get_variant(entry.game), entry.deck)
    return replace(entry, number=number, public=True) if number else entry
