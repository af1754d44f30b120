"""Tells what each line of a file is, and so where its deals are. Formats may be mixed."""

import re
from collections.abc import Iterator
from itertools import groupby

from games.dealfiles import cards, microsoft, objects, tables, titles
from games.dealfiles.board_lines import COLUMN, Board, BoardLine, labelled_line, split_boards
from games.dealfiles.entries import Aside, Fault, RefusedFileError
from games.dealfiles.fields import unread_fields, variant_named

Fields = dict[str, str]
Draft = tuple[int, Fields | Board | Fault | Aside]

# No column of a deal is this long, and no deck with a card or two missing is this short.
_SHORTEST_DECK = 20
_FEWEST_COLUMNS = 4
_LONGEST_LINE = 100_000
_MOST_HEADERS = 10_000
# Empty lines, rules and rows of bare separators; comments; the fence around copied code.
_NOTHING = re.compile(r"""(?!\s*:\s*$)[\s,;|"'\[\]:=*_~-]*$|\s*(#|//|```|sep=)""")
_NUMBERED = re.compile(r"\s*#\d+(\s*$|[.):]?\s+(ms\d|.{100}))", re.IGNORECASE)
_EMPTY_ROW = re.compile(r"""[\s,;|":-]*$|\s*```""")
_LIST_MARK = re.compile(
    r"\s*(?:[-*•]|(?:deal |deck )?#?\d{1,5}[.):]|#\d{1,5})\s+(?=\S)", re.IGNORECASE
)
# The longest first, as "Klondike, draw 3" begins like "Klondike".
_LEADING_NAMES = [
    re.compile(
        rf"""[\s"]*([a-z][\w-]{{2,31}}(?:,? \(?\w{{1,10}}\)?){{{more}}})[\s,;:"]+(?![\s♣♦♥♠] )""",
        re.I,
    )
    for more in (2, 1, 0)
]


class _Prose(str):
    """A line that holds no cards: a title, or a mistake."""


_Line = tuple[int, Fields | BoardLine | Fault | Aside | _Prose]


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
    for board in split_boards([line for _, line in loose if isinstance(line, BoardLine)]):
        if len(board) < _FEWEST_COLUMNS and all(line.pile == COLUMN for line in board):
            yield from ((line.number, {"deck": " ".join(line.words)}) for line in board)
        elif any(line.words for line in board):
            last_board = board[-1].number
            yield board[0].number, board
    for number, line in loose:
        if not isinstance(line, _Prose):
            continue
        if number < last_board or (is_first and not last_board):
            yield number, titles.title_or_mistake(line, is_above_board=bool(last_board))
        else:
            yield number, titles.mistake(line)


def _lines(lines: list[str]) -> Iterator[_Line]:
    header, at, headers = None, 0, 0
    while at < len(lines):
        text, number = lines[at], at + 1
        at += 1
        if not header and (words := text.split()) and cards.are_cards(words):
            is_deck = len(words) >= _SHORTEST_DECK
            yield number, {"deck": text} if is_deck else BoardLine(number, COLUMN, words)
        elif _EMPTY_ROW.match(text) if header else _is_nothing(text, lines[at : at + 1]):
            continue
        elif not header and objects.starts_object(text):
            at = objects.end_of_object(lines, number - 1)
            for found in objects.read_objects("".join(lines[number - 1 : at])):
                yield number, found
        elif len(text) > _LONGEST_LINE:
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
                yield number, row
        else:
            yield from ((number, line) for line in _plain_line(number, text))


def _is_nothing(text: str, next_line: list[str]) -> bool:
    if not _NOTHING.match(text) or _NUMBERED.match(text):
        return False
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


def _plain_line(number: int, text: str) -> list[Fields | BoardLine | _Prose]:
    if labelled := labelled_line(number, text):
        return [labelled]
    rest = text
    named: Fields = {}
    if mark := _LIST_MARK.match(rest):
        rest = rest[mark.end() :]
    for pattern in _LEADING_NAMES:
        if not named and (name := pattern.match(rest)) and variant_named(name[1]):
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
