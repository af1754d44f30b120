"""Two known deals with winning lines for each variant, and rows made from them."""

import json
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from accounts.players import create_guest
from games.common import days
from games.dailies import contest
from games.engine import finishing_moves, play
from games.models import Daily, ProvedDeal, Run
from games.runs import ending, store
from games.runs.referee import Referee
from leaderboards.boards import results
from tests.support.positions import dealt


def _read(name):
    lines = (Path(__file__).parents[1] / "vectors" / name).read_text().splitlines()
    return {record["game"]: (record["deck"], record["moves"]) for record in map(json.loads, lines)}


KNOWN, FREE = _read("deals.jsonl"), _read("free-deals.jsonl")
# These have the table of another variant, so the slow tests in a browser leave them out.
ALIKE = ("klondike", "spider2", "spider4", "russian")


def deciding_line(game, deck=None, proof=None):
    """A winning line as far as its deciding move."""
    deck, proof = (deck, proof) if deck else KNOWN[game]
    position = dealt(game, deck)
    for length, move in enumerate(proof, start=1):
        position = play(position, move)
        if finishing_moves(position) is not None:
            return proof[:length]
    raise AssertionError("the line does not win")


def make_deal(game, suits="CDHS", grade=3, source=KNOWN, **fields):
    """The known deal. Other orders of `suits` give other deals that the same line wins."""
    deck, proof = source[game]
    deck = deck.translate(str.maketrans("CDHS", suits))
    return ProvedDeal.objects.create(
        game=game, deck=deck, proof=" ".join(proof), rules_version=1, grade=grade, **fields
    )


def make_free_deal(game, **fields):
    return make_deal(game, source=FREE, is_public=True, **fields)


def make_daily(game, day=None, suits="CDHS"):
    return Daily.objects.create(game=game, date=day or days.today(), deal=make_deal(game, suits))


def start_run(daily, player=None):
    run = contest.enter(player=player or create_guest(), daily=daily)
    store.start(run)
    return run


def win_run(run):
    """Sends the known line to the referee at the present moment."""
    referee = Referee(run)
    for seq, move in enumerate(deciding_line(run.deal.game), start=1):
        referee.judge(seq, move, timezone.now().timestamp())
    assert ending.append_and_end(referee.take_unsaved())
    run.refresh_from_db()
    return run


def make_result(daily, ms, moves=90, assisted=False, finished_at=None, player=None):
    """A ranked win that nobody played."""
    finished_at = finished_at or timezone.now()
    run = Run.objects.create(
        player=player or create_guest(),
        daily=daily,
        timing=Run.Timing.ON_TIME,
        status=Run.Status.WON,
        ms=ms,
        moves=moves,
        assisted=assisted,
        started_at=finished_at - timedelta(milliseconds=ms),
        finished_at=finished_at,
    )
    results.record(run)
    return run
