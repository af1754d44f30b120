"""Parses the lines of boards (deals written as layouts), and groups them into boards."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.dealfiles import cards
from games.dealfiles.shapes import shape_of
from games.engine import variants
from games.engine.cards import RANKS, SUITS

COLUMN, STOCK, WASTE, FOUNDATIONS, CELLS = "column", "stock", "waste", "foundations", "cells"

_PACK = 52
# A board may have this many cards too many, and still count as one board with a mistake.
_SLACK = 2
_TELLING_LINES = 5
_LINE_NAMES = "col|column|kolumn|kolonne|pile|stack|cascade|tableau|t|row|rad|række"
_STOCK_NAMES = r"(?:talon|talong|stock|draw|hand)(?: pile| cards)?(?: \(\d\d(?: cards)?\))?"
_LABEL = re.compile(
    rf"\s*(?:(?P<{STOCK}>{_STOCK_NAMES})|(?P<{WASTE}>(?:waste|discard)(?: pile)?)"
    rf"|(?P<{FOUNDATIONS}>found(?:ation)?s?)|(?P<{CELLS}>free ?cells|cells?|fc)|"
    rf"(?P<{COLUMN}>|(?:{_LINE_NAMES}) ?#?\d{{1,2}}))\s?:",
    re.IGNORECASE,
)
_FOUNDATION = re.compile(rf"([{SUITS}])[-–](10|[0{RANKS}])")
_ARROWS = re.compile(r"([^=]*)==>([^=]*)<==\s*")
_NO_CARD = {"-", "–", "*"}
_COLUMNS = re.compile(
    rf"(?:\n(?=[^\n]*?[{SUITS}♣♦♥♠])[{RANKS}{SUITS}♣♦♥♠10<>:,;\t\r ]{{2,70}}+(?![^\n])){{4,10}}",
    re.IGNORECASE,
)


class BoardLine(NamedTuple):
    number: int
    pile: str
    words: list[str]
    # The line as written. Its labels, indents and marks show whether it is a row or a column.
    text: str = ""
    # Whether a heading above it numbers the columns, which makes the lines below it rows.
    is_row: bool = False


Board = list[BoardLine]


def labelled_line(number: int, text: str) -> BoardLine | None:
    label = _LABEL.match(text)
    if not label:
        return None
    pile, rest = str(label.lastgroup), text[label.end() :]
    # KlondikeSolver writes the waste, and then the stock between arrows.
    if pile == STOCK and (arrows := _ARROWS.fullmatch(rest)):
        pile, rest = WASTE if arrows[1].strip() else STOCK, f"{arrows[1]} {arrows[2]}"
    words = [word for word in cards.words_of(rest) if word not in _NO_CARD]
    if label.lastgroup == FOUNDATIONS:
        tops = (_FOUNDATION.sub(r"\2\1", word) for word in words)
        words = [top for top in tops if not re.fullmatch(f"0[{SUITS}]", top)]
    return BoardLine(number, pile, words, text)


def lines_in(board: Board, *piles: str) -> Board:
    return [line for line in board if line.pile in piles]


def fewest_boards(text: str) -> int:
    """A quick lower bound on the number of boards. It relies on at most ten columns to a board."""
    found = _COLUMNS.findall("\n" + text)
    if re.search("talon|stock", text.lower()):
        return len(found)
    # Boards with no talon have one pack, and may have nothing between them.
    return max(len(found), sum(map("".join(found).upper().count, SUITS)) // _PACK)


def split_boards(lines: list[BoardLine]) -> Iterator[Board]:
    """Groups lines into boards. It counts cards, as empty lines are no reliable separator."""
    board: Board = []
    size = 0
    for piece in (piece for block in _blocks(lines) for piece in _pieces(block)):
        more = _size(piece)
        if board:
            whole = _whole(board)
            is_full = size >= whole or size + more > whole + _SLACK
            if is_full or _labels(board) & _labels(piece) or len(board) > _PACK:
                yield board
                board, size = [], 0
        board += piece
        size += more
    if size:
        yield board


def _blocks(lines: list[BoardLine]) -> Iterator[Board]:
    """Splits the lines at each gap, and before a label that comes a second time."""
    block: Board = []
    labels: set[str] = set()
    for line in lines:
        if block and (line.number > block[-1].number + 1 or line.pile in labels):
            yield block
            block, labels = [], set()
        block.append(line)
        if line.pile != COLUMN:
            labels.add(line.pile)
    yield block


def _pieces(block: Board) -> Iterator[Board]:
    """Splits a block into boards that follow each other with nothing between."""
    left = _size(block)
    whole = _whole(block[:11]) if left > _PACK else _PACK
    piece: Board = []
    size = 0
    for line in block:
        if size + len(line.words) / 2 > whole and left > whole / 2:
            yield piece
            piece, size = [], 0
        piece.append(line)
        size += len(line.words)
        left -= len(line.words)
    yield piece


def _whole(board: Board) -> int:
    """The cards in a whole board. A large stock, repeats or the first lines show two packs."""
    first = [word.strip("<>") for line in board[:4] for word in line.words][:28]
    twins = len(first) - len(set(first))
    has_large_stock = any(line.pile == STOCK and len(line.words) > 40 for line in board)
    heights = tuple(len(line.words) for line in board[:_TELLING_LINES])
    return _PACK * (2 if has_large_stock or twins > 3 or heights in _starts_of_two_packs() else 1)


@cache
def _starts_of_two_packs() -> set[tuple[int, ...]]:
    shapes = [shape_of(variant) for variant in variants().values() if len(variant.pack) > _PACK]
    lines = [lines for shape in shapes for lines in (shape.columns, shape.rows)]
    return {tuple(map(len, each[:_TELLING_LINES])) for each in lines}


def _size(board: Board) -> int:
    return sum(len(line.words) for line in board)


def _labels(board: Board) -> set[str]:
    return {line.pile for line in board} - {COLUMN}
