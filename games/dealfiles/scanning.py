"""Tells what each line of a file is, and so where its deals are. Formats may be mixed."""

import re
from collections.abc import Iterator
from itertools import groupby

from games.dealfiles import cards, microsoft, objects, tables
from games.dealfiles.board_lines import COLUMN, Board, BoardLine, labelled_line, split_boards
from games.dealfiles.entries import Fault, RefusedFileError, quoted
from games.dealfiles.fields import variant_named

Fields = dict[str, str]
Draft = tuple[int, Fields | Board | Fault]

# No column of a deal is this long, and no deck with a card or two missing is this short.
_SHORTEST_DECK = 20
_FEWEST_COLUMNS = 4
_LONGEST_LINE = 100_000
_MOST_HEADERS = 10_000
# Empty lines, rules and rows of bare separators; comments; the fence around copied code.
_NOTHING = re.compile(r"""(?!\s*:\s*$)[\s,;|"'\[\]:=*_~-]*$|\s*(#(?!\d+\s*$)|//|```)""")
_EMPTY_ROW = re.compile(r"""[\s,;|":-]*$|\s*```""")
_LIST_MARK = re.compile(r"\s*(?:[-*•]|(?:deal |deck )?#?\d{1,5}[.):])\s+(?=\S)", re.IGNORECASE)
_LEADING_NAME = re.compile(r"""[\s"]*([a-z][\w-]{2,31})[\s,;:"]+""", re.IGNORECASE)


class _Prose(str):
    """A line that holds no cards: a title, or a mistake."""


_Line = tuple[int, Fields | BoardLine | Fault | _Prose]


def scan(lines: list[str]) -> Iterator[Draft]:
    """Each deal as it was written, with its first line."""
    has_begun = False
    for is_loose, group in groupby(_lines(lines), lambda it: isinstance(it[1], BoardLine | _Prose)):
        if is_loose:
            yield from _boards_and_titles(list(group), is_first=not has_begun)
        else:
            yield from ((n, found) for n, found in group if isinstance(found, dict | Fault))
        has_begun = True


def _boards_and_titles(loose: list[_Line], is_first: bool) -> Iterator[Draft]:
    """Text is a title at the top of the file or above a board, and a mistake anywhere else."""
    last_board = 0
    for board in split_boards([line for _, line in loose if isinstance(line, BoardLine)]):
        if len(board) < _FEWEST_COLUMNS and all(line.pile == COLUMN for line in board):
            yield from ((line.number, {"deck": " ".join(line.words)}) for line in board)
        elif any(line.words for line in board):
            last_board = board[-1].number
            yield board[0].number, board
    for number, line in loose:
        if isinstance(line, _Prose) and number > last_board and (last_board or not is_first):
            yield number, Fault(f"{quoted(line)} is not a deck, a board or a Microsoft number")


def _lines(lines: list[str]) -> Iterator[_Line]:
    header, at, headers = None, 0, 0
    while at < len(lines):
        text, number = lines[at], at + 1
        at += 1
        if (_EMPTY_ROW if header else _NOTHING).match(text):
            continue
        if not header and objects.starts_object(text):
            at = objects.end_of_object(lines, number - 1)
            for found in objects.read_objects("".join(lines[number - 1 : at])):
                yield number, found
        elif len(text) > _LONGEST_LINE:
            yield number, Fault(f"the line is longer than {_LONGEST_LINE:,} characters")
        elif (new := tables.read_header(text)) and not (header and "deck" not in new.names):
            header, headers = _checked(new, lines, number), headers + 1
            if headers > _MOST_HEADERS:
                raise RefusedFileError(f"the file has more than {_MOST_HEADERS:,} headers")
        elif header:
            row, at = tables.read_row(header, lines, number - 1)
            if not (text.startswith("#") and isinstance(row, dict) and _is_comment(row)):
                yield number, row
        else:
            yield from ((number, line) for line in _plain_line(number, text))


def _is_comment(row: Fields) -> bool:
    return row.get("deck", "#").startswith("#")


def _checked(header: tables.Header, lines: list[str], number: int) -> tables.Header | None:
    if tables.is_above_header(lines[number : number + 10]):
        return None
    if fault := header.fault():
        raise RefusedFileError(f"line {number}: {fault}")
    return header


def _plain_line(number: int, text: str) -> list[Fields | BoardLine | _Prose]:
    if labelled := labelled_line(number, text):
        return [labelled]
    rest, named = text, {}
    if mark := _LIST_MARK.match(rest):
        rest = rest[mark.end() :]
    if (name := _LEADING_NAME.match(rest)) and variant_named(name[1]):
        rest, named = rest[name.end() :], {"game": name[1]}
    rest = rest.partition(" # ")[0]
    numbers = microsoft.split_numbers(rest)
    # `FreeCell #24` is a title.
    if numbers and not (named and numbers[0].lstrip("#").isdecimal()):
        return [named | {"deck": found} for found in numbers]
    if len(rest) > 3 * _SHORTEST_DECK and sum(map(cards.is_card, rest.split())) >= _SHORTEST_DECK:
        return [named | {"deck": rest}]
    words = cards.words_of(rest)
    count = sum(map(cards.is_card, words))
    # So many short words are a deck, even if none of them is a card.
    if sum(len(word) <= 3 for word in words) >= max(_SHORTEST_DECK, 0.8 * len(words)):
        return [named | {"deck": rest}]
    if count > len(words) / 2 or (count and all(len(word.strip("<>")) <= 3 for word in words)):
        return [BoardLine(number, COLUMN, words)]
    return [_Prose(text.strip())]
