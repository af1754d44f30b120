"""Fills a site's supply with copies of known deals and puzzles, to just short of full."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction

from games.common import days
from games.common.lead_games import lead_games
from games.dailies import schedule
from games.deals import supply
from games.duels import stock as duel_stock
from games.freeplay import deals as free_deals
from games.models import Daily, Deal, ProvedDeal
from games.models.copying import Survey
from games.models.puzzle import StoredPuzzle
from games.models.stock import StockedDeal
from games.puzzles import stock as puzzle_stock
from tests.support.deals import make_free_deal
from tests.support.medals import set_times
from tests.support.puzzles import PENGUIN


@transaction.atomic
def fill() -> None:
    """Each game is left one spare deal short, and the first one a duel's deal and a puzzle too."""
    for game in settings.GAMES:
        is_first, known = game == settings.GAMES[0], make_free_deal(game)
        for ahead in range(-2, schedule.DAYS_AHEAD + 1):
            day = days.today() + timedelta(days=ahead)
            daily = set_times(Daily.objects.create(game=game, date=day, deal=_copy(known)))
            Survey.objects.create(deal=daily.deal, wins=[])
        for _ in range(supply.POOL_SIZE - 1):
            _copy(known)
        for _ in range(free_deals.BALANCED_BY):
            _copy(known, is_public=True)
        for _ in range(duel_stock.SIZE - is_first):
            StockedDeal.objects.create(deal=_copy(known, is_raced=True), game=game)
        spare = puzzle_stock.LEAD_SPARE if game in lead_games() else puzzle_stock.SPARE
        StoredPuzzle.objects.bulk_create(_puzzle(known) for _ in range(spare - is_first))


def _copy(known: ProvedDeal, **changes: bool) -> ProvedDeal:
    """`save` would replay the proof, and refuse a second deal with the same layout."""
    fields = {field.attname: getattr(known, field.attname) for field in ProvedDeal._meta.fields}
    fields |= {"id": None, "deal_ptr_id": None, "layout_digest": secrets.token_hex(16)}
    deal = ProvedDeal(**fields | {"is_public": False, "is_lottery": False} | changes)
    deal.save_base()
    return deal


def _puzzle(known: Deal) -> StoredPuzzle:
    return StoredPuzzle(
        game=known.game,
        rules_digest=known.rules_digest,
        use=StoredPuzzle.Use.RATED,
        digest=secrets.token_hex(16),
        content=PENGUIN.to_json(),
        rating=1000,
    )
