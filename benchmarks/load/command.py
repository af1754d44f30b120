"""What the load benchmark's commands share: their options, their set-up and their printing."""

import argparse
import gc
import statistics

from benchmarks.sites import set_up_django
from config.operations.server.tuning import allow_many_sockets


def parser_for(
    about: str | None, players: int, database: str | None = "sqlite"
) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default=database)
    parser.add_argument(
        "--players", type=int, default=players, choices=range(10, 5001), metavar="N"
    )
    return parser


def begin(parser: argparse.ArgumentParser) -> argparse.Namespace:
    options = parser.parse_args()
    allow_many_sockets()
    set_up_django()
    gc.disable()  # the crowd's own pauses would count against the server
    return options


def spread_of(seconds: list[float]) -> str:
    percentiles = statistics.quantiles(seconds, n=100)
    return f"median {percentiles[49] * 1e3:.1f} ms, p99 {percentiles[98] * 1e3:.1f} ms"


def show(what: str, figure: str) -> None:
    print(f"  {what:<28}{figure}", flush=True)
