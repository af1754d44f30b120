"""Chooses deals for free play. These deals are public, and never become dailies."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts import limits
from games import engine
from games.common import queue
from games.common.db import in_thread
from games.models import Deal, ProvedDeal
from games.models.deal import LOST_RULES

NUMBERED_GAME = "freecell"
GRADES = range(1, 6)
EASY_GRADES = (1, 2)
FIRST_DEALS = 25
MOST_DEALS = 1000

_EACH_GRADE = 5
# With this many deals, no more are made just to fill a rare grade.
BALANCED_BY = 60
UNSERVED = 10
_NUMBER_WAIT_SECONDS = 8.0


def on_offer(game: str) -> QuerySet[ProvedDeal]:
    """The deals that free play hands out."""
    digest = engine.get_variant(game).digest
    public = ProvedDeal.objects.filter(game=game, rules_digest=digest, is_public=True)
    return public.filter(number=None).exclude(review=Deal.Review.REJECTED)


def needs_deals(game: str) -> bool:
    """Whether free play is short of a grade or of unplayed deals, and is below `MOST_DEALS`."""
    rows = (
        on_offer(game)
        .values_list("grade")
        .annotate(Count("pk"), unserved=Count("pk", Q(times_served=0)))
    )
    counts = Counter({grade: count for grade, count, _ in rows})
    if counts.total() < BALANCED_BY and any(counts[grade] < _EACH_GRADE for grade in GRADES):
        return True
    return counts.total() < MOST_DEALS and sum(row[2] for row in rows) < UNSERVED


def hand_out(*, game: str, wanted: Mapping[int, int], without: Collection[int]) -> list[ProvedDeal]:
    """Picks the wanted number of deals of each grade, the least used first."""
    turn = Window(RowNumber(), partition_by="grade", order_by=["times_served", "pk"])
    nearest = on_offer(game).exclude(pk__in=without).annotate(turn=turn)
    found = nearest.filter(turn__lte=max(wanted.values(), default=0))
    deals: list[ProvedDeal] = [deal for deal in found if deal.turn <= wanted.get(deal.grade, 0)]
    ProvedDeal.objects.filter(pk__in=[deal.pk for deal in deals]).update(
        times_served=F("times_served") + 1
    )
    return deals


def public_deal(deal_id: int) -> ProvedDeal | None:
    # Filters by `id`, as a number too large for the column then finds nothing. By `pk` it raises.
    known = ProvedDeal.objects.filter(is_public=True).exclude(rules_digest=LOST_RULES)
    return known.filter(id=deal_id).first()


async def numbered_deal(number: int, address: str) -> Deal | None:
    """A Microsoft deal with its verdict, or None if the worker does not answer in time."""
    stored = Deal.objects.select_related("proveddeal").filter(number=number).first
    if deal := await in_thread(stored):
        return deal
    await in_thread(limits.spend, "numbered deals", address)
    return await queue.ask("games.tasks.prove_numbered_deal", number, stored, _NUMBER_WAIT_SECONDS)


def replay(deal: Deal, moves: Sequence[str]) -> tuple[engine.Position, list[str]]:
    """Returns the position after the moves, and the moves in standard form. Raises `LineError`."""
    position = engine.play_line(deal.opening(), moves)
    return position, [str(engine.parse_move(move)) for move in moves]
