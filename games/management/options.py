"""Options that several commands take."""

from argparse import ArgumentTypeError

from games.dealfiles.entries import BadDealError
from games.dealfiles.fields import read_variant

_MOST = 100_000


def count_option(text: str) -> int:
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= _MOST:
        return int(text)
    raise ArgumentTypeError(f"{text[:20]!r} is not a whole number from 1 to {_MOST:,}")


def game_option(text: str) -> str:
    try:
        return read_variant(text).slug
    except BadDealError as error:
        raise ArgumentTypeError(str(error)) from None
