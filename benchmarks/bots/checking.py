"""The command line that the checks of ratings and of medals share."""

from collections.abc import Callable, Sequence

from benchmarks.bots.duels import Sample
from benchmarks.solvers.options import sample_parser
from games.engine import Variant, get_variant


def check_variants(
    module: str,
    description: str | None,
    usual: Sample,
    check: Callable[[Variant, Sample], bool],
    arguments: Sequence[str] | None,
) -> int:
    """Checks each variant that the arguments name, and returns the exit status."""
    parser = sample_parser(module, description, "deals to play (%(default)s)")
    parser.set_defaults(**usual._asdict())
    options = parser.parse_args(arguments)
    sample = Sample(options.deals, options.seed, options.seconds)
    passed = [check(get_variant(slug), sample) for slug in options.variants]
    return 0 if all(passed) else 1
