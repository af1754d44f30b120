"""Players who have won thousands of dailies, made quickly."""

import secrets
from datetime import timedelta

from django.db import transaction

from games.common import days
from games.models import Daily, Deal, FreeGame, ProvedDeal, Run
from games.models.run import Step, write_steps
from games.runs import ranking
from tests.support.deals import KNOWN

GAME = "golf"


@transaction.atomic
def make_past_dailies(count):
    """One for each of the last days. All have the known deck, under digests that differ."""
    deck, proof = KNOWN[GAME]
    same = {"game": GAME, "deck": deck, "rules_version": 1, "verdict": "won"}
    deals = Deal.objects.bulk_create(
        Deal(layout_digest=secrets.token_hex(16), **same) for _ in range(count)
    )
    for deal in deals:
        proved = ProvedDeal(deal_ptr=deal, proof=" ".join(proof), par=len(proof), grade=3)
        proved.save_base(raw=True, force_insert=True)
    return Daily.objects.bulk_create(
        Daily(game=GAME, date=days.today() - timedelta(days=count + 1 - at), deal_id=deal.pk)
        for at, deal in enumerate(deals)
    )


@transaction.atomic
def win_all(player, dailies, ms=60_000, hour=1):
    """Ranked wins of about a hundred moves, each begun at that hour of its day."""
    log = write_steps(Step(500 * at, "t1-w") for at in range(100))
    won = {"status": "won", "timing": "on_time", "ms": ms, "moves": 100, "seq": 100, "log": log}
    starts = [days.ends_at(daily.date) - timedelta(hours=24 - hour) for daily in dailies]
    Run.objects.bulk_create(
        Run(
            player=player,
            daily=daily,
            started_at=start,
            finished_at=start + timedelta(milliseconds=ms),
            **won,
        )
        for daily, start in zip(dailies, starts, strict=True)
    )
    ranking.current().sync(player.runs.all())
    return player


def add_free_games(player, count):
    game = {"deal": ProvedDeal.objects.first(), "is_won": True, "assisted": False, "moves": 1}
    FreeGame.objects.bulk_create(
        FreeGame(key=secrets.token_hex(16), player=player, ms=1, **game) for _ in range(count)
    )
