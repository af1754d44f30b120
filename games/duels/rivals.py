"""Finds a rival for a player whom nobody is waiting to meet: a recorded run, or else a bot."""

from collections.abc import Iterable

from django.db.models import F, Q
from django.db.models.functions import Abs, Mod

from games.duels import stock
from games.duels.pairing import Seeker
from games.models import Duel, Run
from games.models.duel import Side
from games.models.stock import BotRun, StockedDeal

# The uncertainty of a recorded rival's rating: about that of any established one.
RECORDED_SIGMA = 70
# A run that was given up sooner than this is no contest.
_LEAST_MS, _LEAST_STEPS = 60_000, 20
# Only the latest deals are searched, as the search holds the write lock.
MOST_DEALS = 150


def reach(seeker: Seeker) -> float:
    """How far from the player's rating a recorded rival's may be."""
    return 200 + seeker.sigma


def take_recording(seeker: Seeker) -> Side | None:
    """A side of a deal's first duel that did not lose it, with that deal locked in the stock.

    A player who is beaten often stops trying. Wins alone would be too strong, so every other drawn
    side is used too: that is the share of draws in which it would have been the better run.
    """
    if seeker.is_banned:
        return None
    dealt = stock.of(seeker.game).filter(times_dealt__gt=0)
    seen = Run.objects.filter(player=seeker.player_id, duel__isnull=False).values("duel__deal")
    unseen = StockedDeal.objects.filter(game=seeker.game, times_dealt__gt=0).exclude(pk__in=seen)
    latest = list(unseen.order_by("-pk").values_list("pk", flat=True)[:MOST_DEALS])
    is_drawn = Q(
        result=Side.Result.DRAWN, parity=0, run__ms__gte=_LEAST_MS, run__seq__gte=_LEAST_STEPS
    )
    recordings = (
        Side.objects.alias(parity=Mod("pk", 2))
        .filter(
            Q(result=Side.Result.WON) | is_drawn,
            run__duel__deal__in=stock.of(seeker.game).filter(pk__in=latest).values("pk"),
            run__review__in=[Run.Review.NONE, Run.Review.CLEARED],
            run__player__is_banned=False,
            run__player__is_hidden=False,
            was_provisional=False,
        )
        .exclude(run__duel__kind=Duel.Kind.RECORDED)
    )
    near = recordings.alias(gap=Abs(F("rating_before") - seeker.rating))
    near = near.filter(gap__lte=reach(seeker)).order_by("gap", "-pk")
    side = near.select_related("run__duel").defer("run__log").first()
    if side is None or side.run.duel is None:
        return None
    locked = dealt.filter(pk=side.run.duel.deal_id).select_for_update(of=["self"])
    return side if locked.first() else None


def nearest_bot(bots: Iterable[BotRun], rating: float) -> BotRun:
    return min(bots, key=lambda bot: (abs(bot.rating - rating), bot.strength))
