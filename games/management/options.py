"""Options that several commands take."""

from argparse import ArgumentTypeError

from games.dealfiles.entries import BadDealError
from games.dealfiles.fields import read_variant


def game_option(text: str) -> str:
    try:
        return read_variant(text).slug
    except BadDealError as error:
        raise ArgumentTypeError(str(error)) from None
