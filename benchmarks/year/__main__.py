"""Measures a year of a busy site against a tenth of it, on SQLite and on PostgreSQL.

python -m benchmarks.year [--folder DIR] [--players 100000] [--only PATTERN] [--jobs]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.year import jobs, report, sites

_DATABASES = ["sqlite", "postgresql"]


def main(options: argparse.Namespace, folder: Path) -> None:
    sizes = [options.players // 10, options.players]
    for database in [options.database] if options.database else _DATABASES:
        with sites.filled(folder, sizes, database == "postgresql") as both:
            disk = (f"{site.call('preparing:disk_bytes') / 1e6:,.0f} MB" for site in both)
            print(f"\n{database}, {sizes[0]:,} and {sizes[1]:,} players: {' and '.join(disk)}")
            if options.statistics:
                both[1].call("preparing:write_statistics")
                return
            if options.jobs:
                jobs.compare(both, options.only)
            else:
                report.compare(both, options.only, options.samples, options.slowest)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, help="keeps the filled sites for the next time")
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--database", choices=_DATABASES)
    parser.add_argument("--only", default="", help="a pattern for the names of what to measure")
    parser.add_argument("--samples", type=int, default=3)
    parser.add_argument("--slowest", type=int, default=0, help="queries to show of what grows")
    parser.add_argument("--jobs", action="store_true", help="backups, exports and migrations")
    parser.add_argument("--statistics", action="store_true", help="rewrite those for SQLite")
    chosen = parser.parse_args()
    with TemporaryDirectory() as temporary:
        Path(temporary).chmod(0o711)  # PostgreSQL may run as another user
        main(chosen, (chosen.folder or Path(temporary)).resolve())
