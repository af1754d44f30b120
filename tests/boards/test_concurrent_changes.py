from tests.support.processes.site import Site


def test_boards_equal_a_recount_after_wins_bans_merges_and_deletions_at_once(tmp_path, postgres):
    """SQLite has one writer at a time, so only PostgreSQL can show such a fault."""
    site = Site(tmp_path, DATABASE_URL=postgres.new_database())
    site.python("from tests.support.board_storm import storm; storm()")
