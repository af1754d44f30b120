"""Reads CSV and TSV: finds the header, and names each row's cells."""

import csv
import re
from dataclasses import dataclass

from games.dealfiles import cards
from games.dealfiles.entries import Fault
from games.dealfiles.fields import field_name
from games.dealfiles.objects import starts_object

_SEPARATORS = ",;\t|"
_LONGEST_HEADER = 5_000
_MOST_LINES_IN_A_ROW = 500
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_HEADING = re.compile("deck|game|variant|\uff44\uff45\uff43\uff4b", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    separator: str
    names: list[str | None]
    headings: list[str]

    def fault(self) -> str | None:
        if "deck" not in self.names:
            return 'the header has no "deck" column'
        twice = [name for name in self.names if name and self.names.count(name) > 1]
        return f'the header has two "{twice[0]}" columns' if twice else None


def read_header(line: str) -> Header | None:
    if len(line) > _LONGEST_HEADER or not _HEADING.search(line) or starts_object(line):
        return None
    for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
        cells = _cells(line, separator)
        names = [field_name(cell) for cell in cells]
        # A row whose note happens to be "deck" has cards in it.
        if ("deck" in names or len(set(names) - {None}) > 1) and not _has_deal(cells):
            return Header(separator, names, cells)
    return None


def is_above_header(following: list[str]) -> bool:
    """Whether a header comes before any deal, so that the line above was only a title."""
    for line in following:
        if read_header(line):
            return True
        if _has_deal([line[:_LONGEST_HEADER]]):
            break
    return False


def _has_deal(cells: list[str]) -> bool:
    words = cards.words_of(" ".join(cells))
    return sum(map(cards.is_card, words)) > 4 or any(re.fullmatch(r"MS\d+", w) for w in words)


def read_row(header: Header, lines: list[str], start: int) -> tuple[dict[str, str] | Fault, int]:
    """The row that begins at `start`, and the index of the line after it."""
    following = (lines[at] for at in range(start, min(len(lines), start + _MOST_LINES_IN_A_ROW)))
    reader = csv.reader(following, delimiter=header.separator, skipinitialspace=True, strict=True)
    try:
        cells, length = next(reader), reader.line_num
    except csv.Error:
        # A quote that is never closed must not swallow the rows below.
        cells, length = _cells(lines[start], header.separator), 1
    # The same if a later row closes it. A row that starts with a quote is a program's, and right.
    below = lines[start + 1 : start + length]
    if not lines[start].startswith('"') and any(_is_row(header, line) for line in below):
        cells, length = _cells(lines[start], header.separator), 1
    return _name_cells(header, cells), start + length


def _is_row(header: Header, line: str) -> bool:
    cells = dict(zip(header.names, _cells(line, header.separator), strict=False))
    words = cards.words_of(cells.get("deck", ""))
    return sum(map(cards.is_card, words)) >= 52 or bool(re.fullmatch(r"MS\d+", "".join(words)))


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return line.split(separator)


def _name_cells(header: Header, cells: list[str]) -> dict[str, str] | Fault:
    cells = _with_deck_in_one_cell(cells, header.names.index("deck"))
    width = len(header.names)
    while len(cells) > width and not cells[-1].strip():
        cells.pop()
    if len(cells) > width:
        if header.names[-1] != "note":
            return Fault(
                f"the row has {len(cells)} cells and the header {width}; "
                f"put quotes around a cell that holds {header.separator!r}"
            )
        joint = header.separator + " " * (header.separator != "\t")
        cells[width - 1 :] = [joint.join(cells[width - 1 :])]
    return {name: _unguarded(cell) for name, cell in zip(header.names, cells, strict=False) if name}


def _with_deck_in_one_cell(cells: list[str], start: int) -> list[str]:
    """Joins a deck that was typed with the separator between its cards, and no quotes."""
    end = start
    for at, cell in enumerate(cells[start : start + 250], start):
        words = cards.words_of(cell) if len(cell) < 10 else ["", ""]
        if len(words) > 1:
            break
        if words and cards.is_card(words[0]):
            end = at + 1
    if end - start < 5:
        return cells
    return [*cells[:start], " ".join(cells[start:end]), *cells[end:]]


def guarded(text: str) -> str:
    """Adds an apostrophe, so that a spreadsheet runs no formula and an import trims no space."""
    return "'" + text if _needs_guard(text) else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell.strip()


def _needs_guard(text: str) -> bool:
    text = text.lstrip("'")
    return text.startswith(_FORMULA_SIGNS) or text != text.strip()
