"""Checks the boards by recounting the runs, which is slow."""

from django.db.models import Count, Q

from games.models import Run
from leaderboards.boards import changes
from leaderboards.models import SORT_KEYS, Among, Board, Ordering, Result, Tally

_COUNTS = {f"in_{among}": Count("pk", filter=Q((among, True))) for among in Among.values}


def differences() -> list[str]:
    """Where the boards differ from a recount. Ask while nobody is finishing a run."""
    runs = Run.objects.all()
    wanted, stored = changes.wanted(runs), changes.stored(runs)
    return [
        *(f"run {row[0]} lacks its result" for row in wanted.difference(stored)),
        *(f"run {row[0]} has a result that it should not" for row in stored.difference(wanted)),
        *(fault for order in Ordering for fault in _wrong_tallies(order)),
        *_wrong_boards(),
    ]


def _wrong_tallies(order: Ordering) -> list[str]:
    public = Result.objects.filter(everyone=True)
    counted = public.values_list("board", SORT_KEYS[order][0]).annotate(**_COUNTS)
    tallies = Tally.objects.filter(ordering=order).exclude(**dict.fromkeys(Among.values, 0))
    wrong = set(counted) ^ set(tallies.values_list("board", "bucket", *Among.values))
    buckets = sorted({row[:2] for row in wrong})
    return [f"board {board} miscounts {order} bucket {bucket}" for board, bucket in buckets]


def _wrong_boards() -> list[str]:
    faults = []
    for board in Board.objects.order_by("pk"):
        public = Result.objects.filter(board=board, everyone=True)
        totals = [getattr(board, among) for among in Among.values]
        if list(public.aggregate(**_COUNTS).values()) != totals:
            faults.append(f"board {board.pk} has the wrong totals")
        in_order = public.order_by("assisted", "ms", "moves", "finished_at", "run_id")
        leaders = in_order.values_list("player", flat=True)[: changes.SCORING_PLACES]
        if board.leaders.split() != [str(player) for player in leaders]:
            faults.append(f"board {board.pk} has the wrong leaders")
    return faults
