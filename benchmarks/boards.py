"""Measures reading a board with ten thousand results on it, and with a million.

python -m benchmarks.boards [--small 10000] [--large 1000000]
"""

import argparse

from benchmarks.sites import empty_site


def report(name: str, on_servers: bool, sizes: list[int]) -> None:
    """Times both boards in one database and in alternation, so that noise affects both alike."""
    print(f"\n{name}: median ms, and CPU ms of the client and the database together")
    with empty_site(on_servers) as site:
        print(site.python(f"from benchmarks.board_timing import main; main({sizes})"), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=1_000_000)
    options = parser.parse_args()
    for name, on_servers in (("SQLite", False), ("PostgreSQL", True)):
        report(name, on_servers, [options.small, options.large])
