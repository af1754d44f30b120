"""Times fc-solve's library in this process, since starting its program costs more than a solve."""

import ctypes
from ctypes.util import find_library
from time import process_time

from games.engine import Position
from games.engine.cards import ACE, KING, RANKS, SUITS, rank, suit

# Its quickest presets. The one for FreeCell makes illegal moves in Penguin.
_OPTIONS = {
    "freecell": "-l lg",
    "penguin": "-l eo --stacks-num 7 --freecells-num 7 --sequences-are-built-by suit "
    "--sequence-move unlimited --empty-stacks-filled-by kings",
}


class FcSolve:
    def __init__(self, library: ctypes.CDLL, options: str) -> None:
        self._library = library
        library.freecell_solver_user_alloc.restype = ctypes.c_void_p
        self._solver = ctypes.c_void_p(library.freecell_solver_user_alloc())
        words = options.encode().split()
        status = library.freecell_solver_user_cmd_line_parse_args_with_file_nesting_count(
            self._solver,
            len(words),
            (ctypes.c_char_p * len(words))(*words),
            0,  # the first argument to read
            (ctypes.c_char_p * 1)(None),  # no options of our own,
            None,  # so no callback
            None,  # and no context for it
            ctypes.byref(ctypes.c_char_p()),  # an error message
            ctypes.byref(ctypes.c_int()),  # the last argument read
            -1,  # presets may nest to any depth
            None,
        )
        if status:
            raise RuntimeError(f"fc-solve refuses {options!r}; are its presets installed?")

    def solve(self, position: Position) -> float:
        """The milliseconds of CPU that it takes to decide an opening position."""
        board = board_text(position).encode()
        started = process_time()
        self._library.freecell_solver_user_solve_board(self._solver, board)
        spent = process_time() - started
        self._library.freecell_solver_user_recycle(self._solver)
        return 1000 * spent


def fc_solve_for(slug: str) -> FcSolve | None:
    """None if it does not play this variant, or is not installed."""
    path = find_library("freecell-solver") if slug in _OPTIONS else None
    return FcSolve(ctypes.CDLL(path), _OPTIONS[slug]) if path else None


def board_text(position: Position) -> str:
    """The board in fc-solve's notation. Penguin's ranks are rotated to make the beak an ace."""
    homes = {letter: position.cards("f" + letter) for letter in SUITS}
    base = next((rank(cards[0]) for cards in homes.values() if cards), ACE)
    heights = (f"{letter}-{('0' + RANKS)[len(cards)]}" for letter, cards in homes.items())
    columns = (
        " ".join(RANKS[(rank(card) - base) % KING] + suit(card) for card in position.cards(name))
        for name in position.variant.tableau
    )
    return "\n".join((f"Foundations: {' '.join(heights)}", *columns, ""))
