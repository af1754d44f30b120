"""Turns a board into the deck that deals it, if exactly one layout and one game fit."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from games.dealfiles import cards, layouts
from games.dealfiles.board_lines import (
    CELLS,
    COLUMN,
    FOUNDATIONS,
    STOCK,
    WASTE,
    Board,
    BoardLine,
    labelled_line,
    lines_in,
)
from games.dealfiles.entries import BadDealError, Entry
from games.dealfiles.layouts import Reading
from games.dealfiles.shapes import has_beak, shape_of
from games.engine import Deck, Variant, variants

_IN_PROGRESS = "this is a game in progress, not a deal"
_BETWEEN_LINES = re.compile(r"[\r\n|;/]+|(?<=[\])])[\s,]*(?=[\[(])")
_BETWEEN_LINES_OR_COMMA = re.compile(r"[\r\n|;/,]+")
_LINE_NUMBER = re.compile(r"\s*[^\W\d]{0,8} ?#?(\d{1,2})\s?[.):]")
_LINES_IN_A_BOARD = range(4, 21)


def board_in(text: str) -> Board | None:
    """Detects a board written where a deck is expected. Read as a deck, it would be wrong."""
    if text.count(" ") + 1 == len(words := text.split(" ")) and cards.are_cards(words):
        return None
    text = cards.plain(text)
    parted = _as_board(_BETWEEN_LINES.split(text))
    if parted and not layouts.is_wrapped(parted):
        return parted
    # Commas and wide gaps can be accidental, so they count only if they give a tableau.
    for board in map(_as_board, (_BETWEEN_LINES_OR_COMMA.split(text), _parted_at_odd_gaps(text))):
        is_labelled = lines_in(board, COLUMN) != board
        if board and (is_labelled or _is_by_columns(board) or _has_tableau_further_on(board)):
            return board
    return None


def _as_board(parts: list[str]) -> Board:
    parts = [part for part in parts if part.strip(" \t,[]()")]
    if len(parts) not in _LINES_IN_A_BOARD:
        return []
    return [
        labelled_line(0, part) or BoardLine(0, COLUMN, cards.words_of(part), part) for part in parts
    ]


def _parted_at_odd_gaps(text: str) -> list[str]:
    """Splits a text such as `JD-KD-2S 2D-KC-KS` at the gaps that differ from the usual one."""
    first, *rest = cards.IN_TEXT.split(text)
    written, gaps = rest[::2], rest[1::2]
    usual = Counter(gaps[:-1]).most_common(1)
    if not usual or cards.words_of(" ".join([first, *gaps])):
        return []
    ends = (" " if gap == usual[0][0] else "\n" for gap in gaps)
    return "".join(map(str.__add__, written, ends)).splitlines()


def _is_by_columns(board: Board) -> bool:
    return any(found.places != shape_of(found.variant).rows for found in _readings(board))


def _has_tableau_further_on(board: Board) -> bool:
    """Whether a tableau's piles start after the first line, as when the stock comes first."""
    if layouts.is_wrapped(board):
        return False
    heights = [len(line.words) for line in board]
    shapes = map(shape_of, variants().values())
    tableaux = [list(map(len, lines)) for it in shapes for lines in (it.columns, it.rows) if lines]
    return any(
        heights[at : at + len(tableau)] == tableau
        for tableau in tableaux
        for at in range(1, len(heights))
    )


def check_marks(words: list[str], variant: Variant) -> None:
    """Refuses a deck whose face-down marks show that it is a board written on one line."""
    face_down = shape_of(variant).face_down
    if any(word[0] == ("+" if at in face_down else "<") for at, word in enumerate(words)):
        raise BadDealError("this looks like a board on one line; write one column a line")


def check_parting(text: str, variant: Variant) -> None:
    """Refuses a deck that is parted just as the variant's columns are."""
    text = cards.plain(text)
    for parts in (_BETWEEN_LINES_OR_COMMA.split(text), _parted_at_odd_gaps(text)):
        _check_last_line(_as_board(parts), variant)


def _check_last_line(board: Board, variant: Variant) -> None:
    """Even columns and a short last line, as Scorpion's, look just like a wrapped deck."""
    shape = shape_of(variant)
    heights = [*map(len, shape.columns), len(shape.stock or shape.cells)]
    if [len(line.words) for line in board] == heights and layouts.is_wrapped(board):
        label = "Talon" if shape.stock else "Freecells"
        raise BadDealError(
            f'this could be columns or a broken deck; write "{label}:" before the last '
            f"{heights[-1]} cards of a board, or a deck on one line with spaces alone"
        )


def read_board(board: Board, variant: Variant | None) -> Entry:
    for line in board:
        cards.cards_of(line.words, line.number)
    _check_numbering(board)
    if variant:
        _check_last_line(board, variant)
    found = _readings(board, variant) if variant else []
    if not (exact := [each for each in found if not _misfit(each)]):
        anywhere = _readings(board)
        exact = [each for each in anywhere if not _misfit(each)]
        if variant and exact and not layouts.is_wrapped(board):
            raise BadDealError(f"the board is laid out as {_either(exact)}, not {variant.slug}")
        if variant or not exact:
            raise _why_unread(board, variant, found if variant else anywhere)
    deck = _gather(exact[0])
    if len({each.variant for each in exact}) > 1:
        raise BadDealError(f"the board could be {_either(exact)}; choose the game (--game)")
    if len(exact) > 1:
        names = " or ".join(each.name for each in exact)
        raise BadDealError(f"the board could be {names}; begin each column's line with a colon")
    return Entry(exact[0].variant.slug, deck, format=exact[0].name)


def _readings(board: Board, only: Variant | None = None) -> list[Reading]:
    games = [only] if only else variants().values()
    return [found for variant in games for found in layouts.readings(board, variant)]


def _either(found: list[Reading]) -> str:
    return " or ".join(dict.fromkeys(each.variant.slug for each in found))


def _check_numbering(board: Board) -> None:
    found = [(line, _LINE_NUMBER.match(line.text)) for line in lines_in(board, COLUMN)]
    numbered = [(line, int(number[1])) for line, number in found if number]
    for (_, before), (line, number) in pairwise(numbered):
        if number < before:
            raise BadDealError(
                f"pile {number} follows pile {before}; write them from left to right", line.number
            )


def _misfit(reading: Reading) -> int:
    """How far the board is from the variant's opening, roughly in cards."""
    board, variant = reading.board, reading.variant
    heights = zip_longest(
        (len(line.words) for line in lines_in(board, COLUMN)), map(len, reading.places), fillvalue=0
    )
    dealt = _cards(board, COLUMN, STOCK)
    return (
        sum(abs(found - wanted) for found, wanted in heights)
        + abs(len(_cards(board, STOCK)) - len(shape_of(variant).stock))
        + max(0, len(shape_of(variant).cells) - len(_cards(board, CELLS)))
        + len({card[1] for card in dealt} ^ set(variant.suits))
        + 2 * len(set(_same_rank_as_beak(board, variant)).intersection(dealt))
        + (_wrongly_turned(reading) is not None)
    )


def _why_unread(board: Board, variant: Variant | None, near: list[Reading]) -> BadDealError:
    """The error that says how the board differs from the nearest opening."""
    if layouts.is_wrapped(board):
        return BadDealError(
            f"this looks like a deck broken over {len(board)} lines; "
            "write a deck on one line, or a board one column a line"
        )
    shapes = {each: shape_of(each) for each in ([variant] if variant else variants().values())}
    plain = [Reading("", each, board, it.columns or it.rows) for each, it in shapes.items()]
    nearest = min(near + plain, key=_misfit)
    board, variant = nearest.board, nearest.variant
    _gather(nearest)
    heights = [len(line.words) for line in lines_in(board, COLUMN)]
    stock = len(shapes[variant].stock)
    ours = _shape(list(map(len, nearest.places)), stock)
    theirs = _shape(heights, len(_cards(board, STOCK)))
    if ours == theirs and (turned := _wrongly_turned(nearest)):
        return BadDealError(
            f"{_IN_PROGRESS}: the face-down cards are not those that {variant.name} deals", turned
        )
    if ours == theirs:
        return BadDealError(f"the lines are labelled or indented unlike a deal of {variant.name}")
    return BadDealError(
        f"{_IN_PROGRESS}, or it is not written one column or one row a line: "
        f"{variant.name} starts with {ours}, and this has {theirs}"
    )


def _gather(reading: Reading) -> Deck:
    """The board's deck. Raises `BadDealError` unless its cards are the variant's whole pack."""
    board, variant, shape = reading.board, reading.variant, shape_of(reading.variant)
    dealt = _cards(board, COLUMN) + _cards(board, STOCK) + _cards_in_cells(board, variant)
    dealt += _cards_aside(board, variant)
    try:
        cards.check_pack(dealt, variant)
    except BadDealError as error:
        raise BadDealError(str(error), _line_at_fault(reading)) from None
    places = [
        at for line in (*reading.places, shape.stock, shape.cells, shape.aside) for at in line
    ]
    return tuple(card for _, card in sorted(zip(places, dealt, strict=True)))


def _cards_in_cells(board: Board, variant: Variant) -> Deck:
    written, dealt = _cards(board, CELLS), len(shape_of(variant).cells)
    if written and not dealt:
        raise BadDealError(f"{_IN_PROGRESS}: there are cards in the free cells")
    if len(written) != dealt:
        fault = (
            f"{variant.name} starts with {dealt} cards in the cells, and this has {len(written)}"
        )
        raise BadDealError(
            f"{_IN_PROGRESS}: {fault}" if written else f'{fault}; write them after "Freecells:"'
        )
    return written


def _cards_aside(board: Board, variant: Variant) -> Deck:
    """The cards on the foundations and the waste. Refuses any that do not start there."""
    written = _cards(board, FOUNDATIONS, WASTE)
    if same_rank := _same_rank_as_beak(board, variant):
        if set(written) <= set(same_rank):
            return same_rank
    elif len(written) <= len(shape_of(variant).aside):
        return written
    where = "waste" if _cards(board, WASTE) else "foundations"
    raise BadDealError(f"{_IN_PROGRESS}: cards have been played to the {where}")


def _same_rank_as_beak(board: Board, variant: Variant) -> Deck:
    beaks = _cards(board, COLUMN)[:1] if has_beak(variant) else ()
    return tuple(
        rank + other for rank, suit in map(tuple, beaks) for other in variant.suits if other != suit
    )


def _line_at_fault(reading: Reading) -> int | None:
    """The line with one copy too many of a card, or else the only line that is too short."""
    seen: list[str] = []
    for line in sorted(reading.board, key=lambda line: line.number):
        seen += (found := cards.cards_of(line.words))
        if any(seen.count(card) > reading.variant.copies for card in found):
            return line.number
    lines = zip(lines_in(reading.board, COLUMN), reading.places, strict=False)
    short = [line.number for line, places in lines if len(line.words) < len(places)]
    return short[0] if len(short) == 1 else None


def _wrongly_turned(reading: Reading) -> int | None:
    """The first line whose marks, `<7H>` or `+7H`, differ from the deal's. Marks are optional."""
    lines, face_down = lines_in(reading.board, COLUMN), shape_of(reading.variant).face_down
    signs = {word[0] for line in lines for word in line.words}
    for line, places in zip(lines, reading.places, strict=False):
        down = [at in face_down for at in places]
        if "<" in signs and list(map(cards.is_face_down, line.words)) != down:
            return line.number
        if "+" in signs and [word[0] != "+" for word in line.words] != down:
            return line.number
    return None


def _shape(heights: list[int], stock: int) -> str:
    listed = " ".join(map(str, heights[:12])) + " …" * (len(heights) > 12)
    return f"lines of {listed or 0} cards" + f" and a talon of {stock}" * bool(stock)


def _cards(board: Board, *piles: str) -> Deck:
    return cards.cards_of([word for line in lines_in(board, *piles) for word in line.words])
