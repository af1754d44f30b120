"""Passes each line of a file to the format that reads it. Formats may be mixed.

Only empty lines and comments are dropped. Every other line becomes a deal, a notice or a fault.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from games.dealfiles import cards, tables, titles
from games.dealfiles.board_lines import COLUMN, Board, BoardLine, split_boards
from games.dealfiles.entries import Aside, Fault, RefusedFileError
from games.dealfiles.fields import unread_fields
from games.dealfiles.formats import DECK, FORMATS, SHORTEST_DECK, Fields, words_on
from games.dealfiles.shapes import is_stock_size

Draft = tuple[int, Fields | Board | Fault | Aside]

_FEWEST_COLUMNS = 4
_LONGEST_LINE = 100_000
_MOST_HEADERS = 10_000
_MOST_UNREAD = 150_000
# Empty lines, rules and rows of bare separators; comments; the fence around copied code.
_NOTHING = re.compile(r"""(?!\s*:\s*$)[\s,;|"'\[\]:=*_~+-]*$|\s*(#|//|```|sep=)""")
_NUMBERED = re.compile(r"\s*#\d+([\s,;#\d]*$|[.):]?\s+(ms\d|.{100}))", re.IGNORECASE)
_EMPTY_ROW = re.compile(r"""[\s,;|":-]*$|\s*```""")


class _Prose(str):
    """A line that no format reads: a title, or a mistake."""


_Found = Fields | BoardLine | Fault | Aside | _Prose
_Line = tuple[int, _Found]


def scan(lines: list[str]) -> Iterator[Draft]:
    """Each deal as it was written, with its first line."""
    has_begun = False
    for is_loose, group in groupby(_lines(lines), lambda it: isinstance(it[1], BoardLine | _Prose)):
        if is_loose:
            yield from _boards_and_titles(list(group), is_first=not has_begun)
        else:
            yield from ((n, found) for n, found in group if isinstance(found, dict | Fault | Aside))
        has_begun = True


def _boards_and_titles(loose: list[_Line], is_first: bool) -> Iterator[Draft]:
    """Text is a title at the top of the file or above a board, and a mistake anywhere else."""
    last_board = 0
    prose: dict[int, str] = {number: line for number, line in loose if isinstance(line, _Prose)}
    headings = {number for number, line in prose.items() if titles.counts_columns(line)}
    for board in split_boards([line for _, line in loose if isinstance(line, BoardLine)]):
        if len(board) < _FEWEST_COLUMNS and all(line.pile == COLUMN for line in board):
            yield from ((line.number, {"deck": " ".join(line.words)}) for line in board)
        elif any(line.words for line in board):
            last_board = board[-1].number
            yield board[0].number, _as_headed(board, headings) if headings else board
    is_top = is_first and not last_board and not titles.are_listed_numbers(list(prose.values()))
    for number, line in prose.items():
        if number < last_board or is_top:
            yield number, titles.title_or_mistake(line, is_above_board=bool(last_board))
        else:
            yield number, titles.mistake(line)


def _as_headed(board: Board, headings: set[int]) -> Board:
    """Marks the lines as rows if a heading numbers the columns, up to two lines above them."""
    first = next((line.number for line in board if line.pile == COLUMN), 0)
    is_row = not headings.isdisjoint([first - 1, first - 2])
    return [line._replace(is_row=is_row) for line in board]


def _lines(lines: list[str]) -> Iterator[_Line]:
    header, at, headers, unread = None, 0, 0, 0
    last: _Found | None = None
    while at < len(lines):
        text, number = lines[at], at + 1
        at += 1
        if not header and (words := text.split()) and cards.are_cards(words):
            last = _plain_cards(BoardLine(number, COLUMN, words, text), last)
            yield number, last
        elif _EMPTY_ROW.match(text) if header else _is_nothing(text, lines[at : at + 1]):
            continue
        elif len(text) > _LONGEST_LINE and not text.lstrip().startswith(("{", "[")):
            yield number, Fault(f"the line is longer than {_LONGEST_LINE:,} characters")
        elif (new := tables.read_header(text)) and not (header and "deck" not in new.names):
            header, headers = _checked(new, lines, number), headers + 1
            if headers > _MOST_HEADERS:
                raise RefusedFileError(f"the file has more than {_MOST_HEADERS:,} headers")
            yield from (
                (number, aside) for aside in unread_fields(header.headings if header else [])
            )
        elif header:
            row, at = tables.read_row(header, lines, number - 1)
            if not (text.startswith("#") and isinstance(row, dict) and _is_comment(row)):
                yield number, row | {"format": "Table"} if isinstance(row, dict) else row
        else:
            found, at = _by_format(lines, number - 1, last)
            for last in found:
                unread += isinstance(last, _Prose)
                yield number, last
            if unread > _MOST_UNREAD:
                raise RefusedFileError(f"more than {_MOST_UNREAD:,} lines are no part of a deal")


def _by_format(lines: list[str], at: int, last: _Found | None) -> tuple[Iterator[_Found], int]:
    for each in FORMATS:
        if taken := each.read(lines, at):
            found, end = taken
            is_below_board = each is DECK and isinstance(last, BoardLine)
            if is_below_board and is_stock_size(len(words := words_on(lines[at]))):
                return iter([BoardLine(at + 1, COLUMN, words, lines[at])]), end
            return (
                ({"format": each.name} | it if isinstance(it, dict) else it) for it in found
            ), end
    return iter([_Prose(lines[at].strip())]), at + 1


def _plain_cards(line: BoardLine, last: _Found | None) -> Fields | BoardLine:
    """A fast path for a line that holds only cards, as most lines do."""
    size = len(line.words)
    if size < SHORTEST_DECK or (isinstance(last, BoardLine) and is_stock_size(size)):
        return line
    return {"format": DECK.name, "deck": line.text}


def _is_nothing(text: str, next_line: list[str]) -> bool:
    if not _NOTHING.match(text) or _NUMBERED.match(text):
        return False
    if text.strip() == "[":
        return not "".join(next_line).lstrip().startswith(('"', "["))
    # A header may begin with a column called "#", or be written as a comment.
    header = tables.read_header(text)
    if header is None or header.fault() or len(header.names) < 2:
        return True
    return "".join(next_line).count(header.separator) < len(header.names) - 1


def _is_comment(row: Fields) -> bool:
    return row.get("deck", "#").startswith("#")


def _checked(header: tables.Header, lines: list[str], number: int) -> tables.Header | None:
    if tables.is_above_header(lines[number : number + 10]):
        return None
    if fault := header.fault():
        raise RefusedFileError(f"line {number}: {fault}")
    return header
