"""Measures reading a board with ten thousand results on it, and with a million.

python -m benchmarks.boards [--small 10000] [--large 1000000]
"""

import argparse
import json

from benchmarks.sites import empty_site


def report(name: str, on_servers: bool, sizes: list[int]) -> None:
    """Times both boards in one database and in alternation, so that noise affects both alike."""
    with empty_site(on_servers) as site:
        site.kabale("migrate", "--verbosity=0")
        printed = site.python(f"from benchmarks.board_timing import main; main({sizes})")
    small, large = sizes
    print(f"\n{name}: median ms, and CPU ms of the client and the database together")
    print(f"{'':44}{small:>18,}{large:>18,}   ratio  of CPU")
    for what, (few, many) in json.loads(printed).items():
        figures = "".join(f"{f'{ms:.2f} ({cpu:.2f})':>18}" for ms, cpu in (few, many))
        print(f"{what:44}{figures}{many[0] / few[0]:8.1f}{many[1] / few[1]:8.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=1_000_000)
    options = parser.parse_args()
    for name, on_servers in (("SQLite", False), ("PostgreSQL", True)):
        report(name, on_servers, [options.small, options.large])
