"""The command-line options that the solver benchmark and the calibration of grades share."""

from argparse import ArgumentParser, ArgumentTypeError

from games.engine import UnknownVariantError, get_variant, variants
from games.management.commands.solve import positive_seconds


def sample_parser(module: str, description: str | None, deals_help: str) -> ArgumentParser:
    parser = ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument(
        "variants", nargs="*", type=_slug, default=list(variants()), help="default: all"
    )
    parser.add_argument("--deals", type=count, help=deals_help)
    parser.add_argument(
        "--seconds", type=positive_seconds, default=10.0, help="CPU limit a deal (%(default)g)"
    )
    parser.add_argument("--seed", default=module, help="any text; it picks the shuffles")
    return parser


def _slug(text: str) -> str:
    try:
        return get_variant(text).slug
    except UnknownVariantError as error:
        raise ArgumentTypeError(str(error)) from None


def count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError("give a whole number above 0")
    return int(text)
