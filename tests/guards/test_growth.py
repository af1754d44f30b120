"""Asks every page, route and admin list of a small site, and of one four times as large."""

import re
from collections import Counter
from contextlib import contextmanager

from django.db import connection, transaction

from benchmarks.year import filling
from benchmarks.year.filling.site import Size
from benchmarks.year.requests import Visitors
from benchmarks.year.sites import NOW

# These are slow to draw, and read one row at most.
LEFT_OUT = re.compile("jpg|json|learn|lessons|sw.js|{tomorrow}")
SCAN = re.compile(r"SCAN (games_(run|side|duel|freegame|puzzletry)|leaderboards_result)$")


@contextmanager
def site_of(players):
    with transaction.atomic():
        filling.fill(Size(players, days=9, veterans_share=0.08))
        yield Visitors()
        transaction.set_rollback(True)


def queries_of(visitors, request):
    found = []

    def note(execute, sql, values, many, context):
        found.append((sql, values))
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        visitors.ask(request)
        if repeats_in(found):  # the first time, it may have been filling a cache
            found.clear()
            visitors.ask(request)
    return found


def repeats_in(queries):
    """The queries that are made over and over. One may come or go with a part of the page."""
    counts = Counter(re.sub(r"(%s, )+", "", sql) for sql, _ in queries)
    return Counter({sql: count for sql, count in counts.items() if count > 2})


def scans_in(queries):
    with connection.cursor() as cursor:
        for sql, values in queries:
            if sql.startswith("SELECT"):
                cursor.execute(f"EXPLAIN QUERY PLAN {sql}", values)
                yield from (sql for *_, step in cursor.fetchall() if SCAN.match(step))


def test_more_rows_bring_no_more_queries_and_no_page_reads_a_whole_table(db, time_machine):
    time_machine.move_to(NOW, tick=False)
    with site_of(160) as visitors:
        many = {
            request: queries_of(visitors, request)
            for request in [*visitors.of_players(), *visitors.of_staff(with_choices=False)]
            if request.method == "GET"
            and request.visitor != "visitor"
            and not LEFT_OUT.search(request.path)
        }
    assert len(many) > 100
    # The plans are those of a large site, since every site has the same statistics.
    scanning = {request.path for request, queries in many.items() if any(scans_in(queries))}
    assert scanning == {"/admin/games/run/"}  # which stops after its first rows

    with site_of(40) as visitors:
        visitors.of_staff(with_choices=False)
        for request, queries in many.items():
            if repeats := repeats_in(queries):
                assert not repeats - repeats_in(queries_of(visitors, request)), request
