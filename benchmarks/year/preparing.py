"""Makes a site ready to be measured. It runs in the site's process."""

from django.conf import settings
from django.db import connection

from benchmarks.board_filling import analyse
from benchmarks.year import filling
from benchmarks.year.filling.rows import copy_from
from benchmarks.year.filling.site import Size
from config.operations import preparation, sqlite_statistics


def fill(players: int) -> None:
    bring_up_to_date()
    if connection.vendor == "postgresql":
        copy_from(settings.DATA_DIR / "kabale.sqlite3")
        analyse()
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode = MEMORY")
        cursor.execute("PRAGMA cache_size = -2000000")
    filling.fill(Size(players))
    connection.close()


def bring_up_to_date() -> None:
    preparation.migrate_database()
    preparation.collect_static_files()


def disk_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


def write_statistics() -> None:
    """Those of the tables that grow. A table that is small here may be larger elsewhere."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        cursor.execute(
            "SELECT tbl, idx, stat, (SELECT name FROM pragma_index_info(idx) WHERE seqno = 0)"
            " FROM sqlite_stat1 WHERE idx IS NOT NULL AND tbl IN"
            " (SELECT tbl FROM sqlite_stat1 WHERE CAST(stat AS integer) >= %s) ORDER BY tbl, idx",
            [sqlite_statistics.SMALL_TABLE],
        )
        lines = [line for row in cursor.fetchall() if (line := _line_of(*row))]
    sqlite_statistics.FILE.write_text("".join(lines))
    preparation.migrate_database()


def _line_of(table: str, index: str, figures: str, first_column: str) -> str | None:
    rows, alike, *rest = figures.split()
    is_unique_column = index.startswith("sqlite_autoindex") and not rest
    if alike == rows != "1" and not is_unique_column:
        return None  # the model gives that column one value or none, and a real site does not
    if (table, first_column) == ("games_run", "player_id"):
        alike = "1000"  # the plans should suit a veteran, and not the average player
    return f"{table} {index} {' '.join([rows, alike, *rest])}\n"
