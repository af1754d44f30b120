"""Shuffles and solves deals until the calendar and the pools are full. Only workers import it."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache

from django.conf import settings
from django.db import IntegrityError

from games import engine, solver
from games.engine.numbers import microsoft_deck
from games.models import Deal, ProvedDeal
from games.services import dailies, days, free_play
from games.solver.grading import grade
from games.solver.par import shorten

log = logging.getLogger(__name__)

POOL_SIZE = 20
UNPROVED_KEPT = 100

# A deal that takes longer is dropped for a fresh one.
_SEARCH_SECONDS = 3.0
# How long a day waits for a deal of its own grade before it takes the nearest.
_PATIENCE_TODAY, _PATIENCE_LATER = 3.0, 20.0
# After this, a variant that yields nothing lets the others have their turn.
_LONGEST_TURN = 25.0


def supply(*, seconds: float) -> None:
    """Works for about `seconds`, or until nothing is needed. Safe to run twice at once."""
    games = [game for game in settings.GAMES if _can_prove(game)]
    # Today never waits for the next round. A variant that fails today sits this one out.
    for day, game in dailies.open_days(games):
        if day == days.today() and not _fill_day(game, day):
            games.remove(game)
    deadline = time.monotonic() + seconds
    for _ in _later_work(games):
        if time.monotonic() > deadline:
            return


def _later_work(games: list[str]) -> Iterator[object]:
    """Does a small piece of work at each step, the most needed first."""

    def top_up(is_short: Callable[[str], bool], is_public: bool) -> Iterator[object]:
        while short := list(filter(is_short, games)):
            yield from (add_shuffled_deal(game, is_public=is_public) for game in short)

    yield from top_up(lambda game: free_play.shelf(game).count() < free_play.FIRST_SHELF, True)
    yield from (_fill_day(game, day) for day, game in dailies.open_days(games))
    yield from top_up(lambda game: dailies.pool(game).count() < POOL_SIZE, False)
    yield from top_up(free_play.needs_deals, True)


def add_shuffled_deal(game: str, *, is_public: bool = False) -> Deal | None:
    """Solves a fresh shuffle and stores it with its verdict."""
    pack = engine.get_variant(game).pack
    deck = tuple(secrets.SystemRandom().sample(pack, len(pack)))
    try:
        return add_deal(game=game, deck=deck, is_public=is_public)
    except solver.FalseProofError:
        log.exception("Dropped a %s deal", game)
        return None


def add_numbered_deal(number: int) -> None:
    with suppress(IntegrityError):  # two players asked for it at once
        deck = microsoft_deck(number)
        add_deal(game=free_play.NUMBERED_GAME, deck=deck, is_public=True, number=number)


def add_deal(
    *, game: str, deck: engine.Deck, is_public: bool = False, number: int | None = None
) -> Deal:
    variant = engine.get_variant(game)
    opening = engine.deal(variant, deck)
    solution = solver.solve(opening, _SEARCH_SECONDS)
    facts = {
        "game": game,
        "deck": " ".join(deck),
        "rules_version": variant.version,
        "number": number,
        "states": solution.states,
        "cpu_ms": round(solution.cpu_ms, 3),
    }
    if solution.verdict != "won":
        deal = Deal.objects.create(verdict=solution.verdict, **facts)
        _forget_old_unproved_deals(game)
        return deal
    difficulty = grade(opening, solution)
    return ProvedDeal.objects.create(
        proof=" ".join(map(str, shorten(opening, solution.moves))),
        grade=difficulty.grade,
        # What random play nearly always wins is no challenge, but fine for free play.
        is_public=is_public or difficulty.too_easy,
        **facts,
    )


@cache
def _can_prove(game: str) -> bool:
    if not (has_kernel := solver.can_solve(engine.get_variant(game))):
        log.warning("No solver fits the rules of %s, so it gets no dailies", game)
    return has_kernel


def _fill_day(game: str, day: date) -> bool:
    is_today = day == days.today()
    patience = _PATIENCE_TODAY if is_today else _PATIENCE_LATER
    began, waited = None, 0.0
    while not dailies.schedule(game=game, day=day, any_grade=waited > patience):
        if waited > _LONGEST_TURN:
            log.warning("No %s deal for %s yet; trying again in the next round", game, day)
            return False
        add_shuffled_deal(game)
        began = began or time.monotonic()  # the first deal may be mostly compiling
        waited = time.monotonic() - began
    if is_today:
        log.info("Today's %s is ready", engine.get_variant(game).name)
    return True


def _forget_old_unproved_deals(game: str) -> None:
    """Most shuffles of some games are lost; curators need only a sample of them."""
    unproved = Deal.objects.filter(game=game).exclude(verdict=Deal.Verdict.WON)
    old = list(unproved.order_by("-pk").values_list("pk", flat=True)[UNPROVED_KEPT:])
    Deal.objects.filter(pk__in=old).delete()
