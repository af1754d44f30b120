"""The ways to write a tableau as lines. Each reader returns None for lines in another layout."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from games.dealfiles import cards
from games.dealfiles.board_lines import COLUMN, STOCK, WASTE, Board, lines_in
from games.dealfiles.shapes import Places, Shape, shape_of
from games.engine import Variant

_SAYS_ROW = re.compile(r"\s*(row|rad|række)", re.IGNORECASE)
_SAYS_COLUMN = re.compile(r"\s*(:|col|kol|pile|stack|cascade|tableau|t\d+\s?:)", re.IGNORECASE)
_WRITTEN_CARD = re.compile(r"([-+*#<(\[{]?)(?:10|[2-9ATJQK])([CDHS])([*>)\]}]?)", re.IGNORECASE)
_TALLEST_COLUMN = 11

# For each line, the places in the deck that its cards show.
Reader = Callable[[Board, Shape], list[Places] | None]


class Reading(NamedTuple):
    name: str
    variant: Variant
    # The board, with a label on every line that is not part of the tableau.
    board: Board
    places: list[Places]


def _columns(lines: Board, shape: Shape) -> list[Places] | None:
    is_other = _are_called_rows(lines, shape) or _is_peaked(lines) or _is_top_first(lines, shape)
    return None if is_other else shape.columns


def _columns_top_first(lines: Board, shape: Shape) -> list[Places] | None:
    return [column[::-1] for column in shape.columns] if _is_top_first(lines, shape) else None


def _rows(lines: Board, shape: Shape) -> list[Places] | None:
    if not shape.columns:
        return shape.rows
    if _any_says(_SAYS_COLUMN, lines) or _is_peaked(lines):
        return None
    # Boards are usually written by columns, so a square is rows only if it says so.
    if _is_square(shape):
        return shape.rows if _are_called_rows(lines, shape) else None
    # A short last row that is indented belongs to other columns than this variant deals it to.
    is_shifted = _indent(lines[-1].text) > _indent(lines[0].text) + 2
    return None if is_shifted and len(shape.columns[0]) == len(shape.rows) else shape.rows


COLUMNS = "columns, buried card first"
LAYOUTS: dict[str, Reader] = {
    COLUMNS: _columns,
    "columns, top card first": _columns_top_first,
    "rows, as on the screen": _rows,
}


def readings(board: Board, variant: Variant) -> Iterator[Reading]:
    """Each layout whose lines are as long as the board's."""
    shape = shape_of(variant)
    heights = [len(line.words) for line in lines_in(board, COLUMN)]
    for wanted in {tuple(map(len, lines)) for lines in (shape.columns, shape.rows) if lines}:
        if tuple(heights[: len(wanted)]) != wanted:
            continue
        if (labelled := _with_rest_labelled(board, len(wanted), shape)) is None:
            continue
        for name, reader in LAYOUTS.items():
            places = reader(lines_in(labelled, COLUMN), shape)
            # Equal lines may be a deck that an editor has wrapped, and a deck is dealt by rows.
            is_doubtful = labelled != board and places != shape.rows and is_wrapped(board)
            if places and tuple(map(len, places)) == wanted and not is_doubtful:
                yield Reading(name, variant, labelled, places)


def is_wrapped(board: Board) -> bool:
    """Whether it is a whole deck, cut into lines of one length."""
    *full, last = (len(line.words) for line in board)
    is_even = (len(set(full)) == 1 and last <= full[0]) or min(full, default=0) > _TALLEST_COLUMN
    return is_even and (sum(full) + last) % 52 == 0 and lines_in(board, COLUMN) == board


def is_bare_square(board: Board) -> bool:
    """Whether a board is square, and nothing says whether its lines are rows or columns."""
    lines = lines_in(board, COLUMN)
    is_square = {len(line.words) for line in lines} == {len(lines)}
    is_told = board[0].is_row or _any_says(_SAYS_COLUMN, lines) or _any_says(_SAYS_ROW, lines)
    return is_square and not is_told and lines_in(board, COLUMN, STOCK) == board


def _is_square(shape: Shape) -> bool:
    return list(map(len, shape.rows)) == list(map(len, shape.columns))


def _are_called_rows(lines: Board, shape: Shape) -> bool:
    is_headed = lines[0].is_row and _is_square(shape) and not _any_says(_SAYS_COLUMN, lines)
    return is_headed or _any_says(_SAYS_ROW, lines)


def _with_rest_labelled(board: Board, count: int, shape: Shape) -> Board | None:
    """Labels the lines below the tableau as the stock and, if the deal has one, the waste."""
    unlabelled = lines_in(board, COLUMN)
    rest, others = unlabelled[count:], [line for line in board if line.pile != COLUMN]
    if not rest:
        return board
    if not shape.stock:
        return None
    if shape.aside and len(rest[0].words) == len(shape.aside):
        others.append(rest.pop(0)._replace(pile=WASTE))
    elif shape.aside and len(rest) == 2 and len(rest[1].words) == len(shape.aside):
        others.append(rest.pop()._replace(pile=WASTE))
    lengths = [len(line.words) for line in rest]
    # One line, or lines that are as full as the tableau is wide.
    is_stock = sum(lengths) == len(shape.stock) and all(
        length == lengths[0] >= max(lengths[-1], *map(len, shape.rows)) for length in lengths[:-1]
    )
    if rest and not is_stock:
        return None
    return unlabelled[:count] + others + [line._replace(pile=STOCK) for line in rest]


def _is_top_first(lines: Board, shape: Shape) -> bool:
    """Whether marks or lower case show that the face-down cards end the lines."""
    turned = [[at in shape.face_down for at in column[::-1]] for column in shape.columns]
    if not any(map(any, turned)):
        return False
    found = [_WRITTEN_CARD.findall(cards.plain(line.text)) for line in lines]
    signs = [[bool(before or after) for before, _, after in line] for line in found]
    small = [[suit.islower() for _, suit, _ in line] for line in found]
    showing = [[not is_down for is_down in column] for column in turned]
    return turned in (signs, small) or showing in (signs, small) or _is_parted(lines, showing)


def _is_parted(lines: Board, showing: list[list[bool]]) -> bool:
    """Whether one kind of gap, as in `5S | 3H 2C`, comes after the face-up cards and only there."""
    after_face_up: set[str] = set()
    elsewhere: set[str] = set()
    for line, column in zip(lines, showing, strict=False):
        gaps = cards.IN_TEXT.split(cards.plain(line.text.rpartition(":")[2]))[2:-1:2]
        if len(gaps) != len(column) - 1:
            return False
        for at, gap in enumerate(gaps, start=1):
            (after_face_up if at == sum(column) else elsewhere).add(gap)
    return bool(after_face_up) and after_face_up.isdisjoint(elsewhere)


def _is_peaked(lines: Board) -> bool:
    """Whether each line begins further left than the one above, as a drawn pyramid does."""
    return all(_indent(upper.text) > _indent(lower.text) for upper, lower in pairwise(lines))


def _indent(text: str) -> int:
    return len(text := text.expandtabs(3)) - len(text.lstrip())


def _any_says(word: re.Pattern[str], lines: Board) -> bool:
    return any(word.match(line.text) for line in lines)
