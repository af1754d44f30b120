"""Gathers a board's cards back into the deck that deals it."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import groupby, zip_longest

from games.dealfiles import cards
from games.dealfiles.board_lines import (
    CELLS,
    COLUMN,
    FOUNDATIONS,
    STOCK,
    WASTE,
    Board,
    BoardLine,
    labelled_line,
)
from games.dealfiles.entries import BadDealError, Entry
from games.engine import Building, Clearing, Deck, Variant, deal, variants

_IN_PROGRESS = "this is a game in progress, not a deal"
_BETWEEN_COLUMNS = re.compile(r"[\r\n|;,/]+")
_TALLEST_COLUMN = 11


@dataclass(frozen=True)
class _Plan:
    """The places in the deck that each line of a variant's board shows."""

    lines: list[tuple[int, ...]]
    heights: list[int]
    stock: tuple[int, ...]
    # Cards that start outside the tableau: the first of the waste, or the beak's fellows.
    aside: tuple[int, ...]
    face_down: frozenset[int]


@cache
def _plan(variant: Variant) -> _Plan:
    opening = deal(variant, tuple(sorted(variant.pack)))
    piles = opening.piles
    lines = [piles[name] for name in variant.tableau]
    if isinstance(variant, Clearing) and variant.depth == 1:
        rows = groupby(variant.tableau, key=lambda name: variant.places[name][0])
        lines = [tuple(piles[name][0] for name in names) for _, names in rows]
    aside = tuple(at for name in piles if name[0] in "fw" for at in piles[name])
    return _Plan(lines, list(map(len, lines)), piles.get("s", ())[::-1], aside, opening.face_down)


def board_in(text: str) -> Board | None:
    """A board that stands where a deck belongs. Taken as a deck, it would be another layout."""
    parts = [part for part in _BETWEEN_COLUMNS.split(text) if part.strip()]
    if not 4 <= len(parts) <= 13:
        return None
    board = [labelled_line(0, part) or BoardLine(0, COLUMN, cards.words_of(part)) for part in parts]
    if _lines(board, COLUMN) != board or (text.count("\n") > 2 and not _is_wrapped(board)):
        return board
    heights = [len(line.words) for line in board]
    is_dealt = any(heights == _plan(each).heights for each in variants().values())
    return board if is_dealt else None


def check_marks(words: list[str], variant: Variant) -> None:
    """Face-down marks in a deck show that it is a board whose lines have run together."""
    if any(
        cards.is_face_down(word) and at not in _plan(variant).face_down
        for at, word in enumerate(words)
    ):
        raise BadDealError("this looks like a board on one line; write one column a line")


def _is_wrapped(board: Board) -> bool:
    """Whether it is a whole deck, cut into lines of one length."""
    *full, last = (len(line.words) for line in board)
    is_even = (len(set(full)) == 1 and last <= full[0]) or min(full, default=0) > _TALLEST_COLUMN
    return is_even and (sum(full) + last) % 52 == 0 and _lines(board, COLUMN) == board


def read_board(board: Board, variant: Variant | None) -> Entry:
    for line in board:
        cards.cards_of(line.words, line.number)
    if _is_wrapped(board):
        raise BadDealError(
            f"this looks like a deck broken over {len(board)} lines; "
            "write a deck on one line, or a board one column a line"
        )
    alike = [variant] if variant and not _misfit(board, variant) else _nearest_variants(board)
    if variant and variant not in alike and not _misfit(board, alike[0]):
        raise BadDealError(f"the board is laid out as {_either(alike)}, not {variant.slug}")
    deck = _gather(board, variant or alike[0])
    if variant is None and len(alike) > 1:
        raise BadDealError(f"the board could be {_either(alike)}; choose the game (--game)")
    return Entry((variant or alike[0]).slug, deck)


def _either(alike: list[Variant]) -> str:
    return " or ".join(variant.slug for variant in alike)


def _nearest_variants(board: Board) -> list[Variant]:
    heights = [len(line.words) for line in _lines(board, COLUMN)]
    likely = (each for each in variants().values() if _plan(each).heights == heights)
    if exact := [variant for variant in likely if not _misfit(board, variant)]:
        return exact
    misfits = {variant: _misfit(board, variant) for variant in variants().values()}
    least = min(misfits.values())
    return [variant for variant, misfit in misfits.items() if misfit == least]


def _misfit(board: Board, variant: Variant) -> int:
    """How far the board is from the variant's opening, roughly in cards."""
    plan, columns = _plan(variant), _lines(board, COLUMN)
    heights = zip_longest((len(line.words) for line in columns), plan.heights, fillvalue=0)
    dealt = _cards(board, COLUMN, STOCK)
    return (
        sum(abs(found - wanted) for found, wanted in heights)
        + abs(len(_cards(board, STOCK)) - len(plan.stock))
        + len({card[1] for card in dealt} ^ set(variant.suits))
        + 2 * len(set(_fellows_of_beak(board, variant)).intersection(dealt))
        + (_wrongly_turned(columns, plan) is not None)
    )


def _gather(board: Board, variant: Variant) -> Deck:
    plan, columns = _plan(variant), _lines(board, COLUMN)
    aside = _cards_aside(board, variant)
    dealt = _cards(board, COLUMN) + _cards(board, STOCK) + aside
    try:
        cards.check_pack(dealt, variant)
    except BadDealError as error:
        raise BadDealError(str(error), _line_at_fault(board, variant)) from None
    heights, wanted = [len(line.words) for line in columns], plan.heights
    if heights != wanted or len(aside) != len(plan.aside):
        raise BadDealError(
            f"{_IN_PROGRESS}, or it is not written one column a line: {variant.name} starts with "
            f"{_shape(wanted, len(plan.stock))}, and this has "
            f"{_shape(heights, len(_cards(board, STOCK)))}"
        )
    if turned := _wrongly_turned(columns, plan):
        raise BadDealError(
            f"{_IN_PROGRESS}: the face-down cards are not those that {variant.name} deals", turned
        )
    places = [at for line in (*plan.lines, plan.stock, plan.aside) for at in line]
    return tuple(card for _, card in sorted(zip(places, dealt, strict=True)))


def _cards_aside(board: Board, variant: Variant) -> Deck:
    """The cards outside the tableau and the stock, which must be those that start there."""
    for line in _lines(board, CELLS):
        if line.words:
            raise BadDealError(
                f"{_IN_PROGRESS}: there are cards in the free cells", board[0].number
            )
    written = _cards(board, FOUNDATIONS, WASTE)
    if fellows := _fellows_of_beak(board, variant):
        if set(written) <= set(fellows):
            return fellows
    elif len(written) <= len(_plan(variant).aside):
        return written
    where = "waste" if _cards(board, WASTE) else "foundations"
    raise BadDealError(f"{_IN_PROGRESS}: cards have been played to the {where}")


def _fellows_of_beak(board: Board, variant: Variant) -> Deck:
    if not (isinstance(variant, Building) and variant.foundations == "beak"):
        return ()
    beaks = _cards(board, COLUMN)[:1]
    return tuple(
        rank + other for rank, suit in map(tuple, beaks) for other in variant.suits if other != suit
    )


def _line_at_fault(board: Board, variant: Variant) -> int | None:
    """Where a card comes once too often, or else the only column that is too short."""
    seen: list[str] = []
    for line in board:
        seen += (found := cards.cards_of(line.words))
        if any(seen.count(card) > variant.copies for card in found):
            return line.number
    columns = zip(_lines(board, COLUMN), _plan(variant).lines, strict=False)
    short = [line.number for line, places in columns if len(line.words) < len(places)]
    return short[0] if len(short) == 1 else None


def _wrongly_turned(columns: Board, plan: _Plan) -> int | None:
    """The first line whose face-down marks differ from the deal's. They may all be left out."""
    if any("<" in "".join(line.words) for line in columns):
        for line, places in zip(columns, plan.lines, strict=False):
            if list(map(cards.is_face_down, line.words)) != [at in plan.face_down for at in places]:
                return line.number
    return None


def _shape(heights: list[int], stock: int) -> str:
    listed = " ".join(map(str, heights[:12])) + " …" * (len(heights) > 12)
    return f"lines of {listed or 0} cards" + f" and a talon of {stock}" * bool(stock)


def _lines(board: Board, *piles: str) -> Board:
    return [line for line in board if line.pile in piles]


def _cards(board: Board, *piles: str) -> Deck:
    return cards.cards_of([word for line in _lines(board, *piles) for word in line.words])
