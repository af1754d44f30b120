"""Makes the deals of duels, and has the bots play each one. Only workers import it."""

import logging
import secrets
import time

from django.db import transaction

from games.bots import playing, strengths
from games.deals.proving import try_shuffle
from games.engine import History
from games.health import heartbeats
from games.models import ProvedDeal
from games.models.stock import BotRun, StockedDeal
from games.replays import ghosts
from games.replays.recordings import Recording

log = logging.getLogger(__name__)

# In Russian Solitaire, about one shuffle in twenty suits a duel.
_MOST_SHUFFLES = 100
# So many undecided shuffles would take minutes, in which no other game got a deal.
_MOST_SECONDS = 8.0


def add_duel_deal(game: str) -> bool:
    """Stocks a shuffle that is proved and not too easy, and says whether it found one."""
    deadline = time.monotonic() + _MOST_SECONDS
    for _ in range(_MOST_SHUFFLES):
        deal = try_shuffle(game)
        if isinstance(deal, ProvedDeal) and not deal.is_public:
            return _stock(deal)
        if time.monotonic() > deadline:
            break
    return False


def _stock(deal: ProvedDeal) -> bool:
    try:
        runs = [_bot_run(deal, strength) for strength in strengths.STRENGTHS]
    except Exception:
        # A fault in the bots must not keep the days from their deals.
        log.exception("The bots failed on the %s deck %s", deal.game, deal.deck)
        return False
    deal.is_raced = True
    with transaction.atomic():
        deal.save()
        BotRun.objects.bulk_create(runs)
        StockedDeal.objects.create(deal=deal, game=deal.game)
    return True


def _bot_run(deal: ProvedDeal, strength: int) -> BotRun:
    game = playing.play(deal.opening(), strength, secrets.token_hex(8))
    heartbeats.beat_if_due()
    steps = [text for _, text in game.steps] + game.finish
    times = [ms for ms, _ in game.steps] + [game.ms] * len(game.finish)
    trace = ghosts.trace_of(Recording(deal, steps, game.is_won, times, game.ms))
    history = History(deal.opening())
    for step in steps:
        history.step(step)
    return BotRun(
        deal=deal,
        strength=strength,
        rating=strengths.rating(deal.game, strength),
        is_won=game.is_won,
        ms=game.ms,
        moves=len(history.line),
        times=trace.times,
        percents=trace.percents,
    )
