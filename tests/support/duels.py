"""A stock of duel deals that one known line wins, and players who meet on them."""

from datetime import timedelta
from itertools import permutations

from django.utils import timezone

from accounts.players import create_guest
from games.duels import starting
from games.duels.pairing import LIVE_WAIT
from games.models import Deal, ProvedDeal
from games.models.duel import Side, Ticket
from games.models.rating import DUELS_TO_ESTABLISH, Rating
from games.models.stock import BotRun, StockedDeal
from tests.support.deals import KNOWN, deciding_line
from tests.support.ended_runs import end_run

GAME = "golf"
LINE = deciding_line(GAME)
# Made-up bots, by rating: the time of each one's win.
BOTS = {1100: 400_000, 1300: 300_000, 1500: 200_000, 1700: 150_000, 1900: 100_000}


def _decks(game):
    """Golf ignores suits, so they can be changed rank by rank. Other variants have 24 decks."""
    cards, orders = KNOWN[game][0].split(), list(permutations("CDHS"))
    for number in range(24**3 if game == "golf" else 24):
        by_rank = dict(zip("A2", (number // 24, number // 24**2), strict=True))
        yield " ".join(
            rank + orders[(number + by_rank.get(rank, 0)) % 24]["CDHS".index(suit)]
            for rank, suit in cards
        )


def stock_up(count, game=GAME, bots=BOTS):
    """A bot whose time is None gives up after a minute."""
    used = set(Deal.objects.filter(game=game).values_list("deck", flat=True)) | {KNOWN[game][0]}
    unused = (deck for deck in _decks(game) if deck not in used)
    proof = " ".join(KNOWN[game][1])
    for _ in range(count):
        deal = ProvedDeal.objects.create(
            game=game, deck=next(unused), proof=proof, rules_version=1, grade=3, is_raced=True
        )
        StockedDeal.objects.create(deal=deal, game=game)
        BotRun.objects.bulk_create(
            BotRun(
                deal=deal,
                strength=strength,
                rating=rating,
                is_won=bool(ms),
                ms=ms or 60_000,
                moves=len(LINE),
                times=[1000, ms or 50_000],
                percents=[30, 100 if ms else 40],
            )
            for strength, (rating, ms) in enumerate(bots.items(), start=1)
        )


def established(rating=1500, player=None, game=GAME):
    player = player or create_guest()
    Rating.objects.create(
        player=player,
        game=game,
        mu=rating,
        early_mu=rating,
        sigma=70,
        duels=DUELS_TO_ESTABLISH,
        last_duel_at=timezone.now(),
    )
    return player


def meet(*players, game=GAME):
    """Has them all ask, and wait as long as anyone does. Gives each one's side, or None."""
    asked_at = timezone.now() - LIVE_WAIT
    Ticket.objects.bulk_create(Ticket(player=one, game=game, asked_at=asked_at) for one in players)
    starting.run_round()
    return [starting.open_sides([one.pk]).first() for one in players]


def win(side, ms=120_000):
    line = deciding_line(side.duel.deal.game)
    end_run(side.run, line, [ms * n // len(line) for n in range(1, len(line) + 1)])


def give_up(side, moves=0):
    end_run(side.run, LINE[:moves])


def fresh(side):
    return Side.objects.get(pk=side.pk)


def rating_of(player, game=GAME):
    return Rating.objects.get(player=player, game=game)


def after(side, **time):
    """The moment so long after the duel's start."""
    return side.duel.starts_at + timedelta(**time)
