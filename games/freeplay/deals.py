"""Chooses deals for free play. These deals are public, and never become dailies."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from django.db.models import Count, F, Q, QuerySet

from accounts import limits
from games import engine
from games.common import queue
from games.common.db import in_thread
from games.models import Deal, ProvedDeal
from games.models.deal import LOST_RULES, count_by_game, current_rules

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
    return _offered().filter(game=game, rules_digest=engine.get_variant(game).digest)


def counts(games: list[str]) -> Counter[str]:
    """How many deals each variant has on offer."""
    return count_by_game(_offered().filter(current_rules()), games)


def _offered() -> QuerySet[ProvedDeal]:
    public = ProvedDeal.objects.filter(is_public=True, number=None)
    return public.exclude(review=Deal.Review.REJECTED)


def needs_deals(game: str) -> bool:
    return bool(short_of_deals([game]))


def short_of_deals(games: list[str]) -> list[str]:
    """The variants that are short of a grade or of unplayed deals, and are below `MOST_DEALS`."""
    rows = _offered().filter(current_rules(), game__in=games).values_list("game", "grade")
    grades: dict[str, Counter[int]] = {game: Counter() for game in games}
    unserved: Counter[str] = Counter()
    for game, grade, count, new in rows.annotate(Count("pk"), new=Count("pk", Q(times_served=0))):
        grades[game][grade] = count
        unserved[game] += new
    return [game for game in games if _is_short(grades[game], unserved[game])]


def _is_short(by_grade: Counter[int], unserved: int) -> bool:
    if by_grade.total() < BALANCED_BY and any(by_grade[grade] < _EACH_GRADE for grade in GRADES):
        return True
    return by_grade.total() < MOST_DEALS and unserved < UNSERVED


def hand_out(*, game: str, wanted: Mapping[int, int], without: Collection[int]) -> list[ProvedDeal]:
    """Picks the wanted number of deals of each grade, the least used first."""
    least_used = on_offer(game).exclude(pk__in=without).order_by("times_served", "pk")
    deals = [
        deal for grade in GRADES for deal in least_used.filter(grade=grade)[: wanted.get(grade, 0)]
    ]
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
