"""The rules of every variant, as immutable values. Only rule files are read from disk."""

from games.engine.cards import Deck, DeckError, parse_deck
from games.engine.catalogue import (
    RuleFileError,
    UnknownVariantError,
    all_variants,
    get_variant,
    variants,
)
from games.engine.dealing import deal
from games.engine.finish import finishing_moves
from games.engine.history import History
from games.engine.legality import LineError, is_won, legal_moves, play, play_line, refusal
from games.engine.moves import MalformedMoveError, Move, MoveError, parse_move
from games.engine.position import Position
from games.engine.progress import progress
from games.engine.refusals import IllegalMoveError
from games.engine.variant import Building, Clearing, Variant

__all__ = [
    "Building",
    "Clearing",
    "Deck",
    "DeckError",
    "History",
    "IllegalMoveError",
    "LineError",
    "MalformedMoveError",
    "Move",
    "MoveError",
    "Position",
    "RuleFileError",
    "UnknownVariantError",
    "Variant",
    "all_variants",
    "deal",
    "finishing_moves",
    "get_variant",
    "is_won",
    "legal_moves",
    "parse_deck",
    "parse_move",
    "play",
    "play_line",
    "progress",
    "refusal",
    "variants",
]
