"""Shuffles and solves deals until the calendar and the pools are full. Only workers import it."""

import logging
import secrets
import time
from datetime import date
from functools import cache

from django.conf import settings

from games import engine, solver
from games.models import Deal, ProvedDeal
from games.services import dailies, days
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
    deadline = time.monotonic() + seconds
    games = [game for game in settings.GAMES if _can_prove(game)]
    failed: set[str] = set()
    for day, game in dailies.open_days(games):
        # Today never waits for the next round.
        if time.monotonic() > deadline and day != days.today():
            return
        if game not in failed and not _fill_day(game, day):
            failed.add(game)
            deadline += _LONGEST_TURN
    while short := [game for game in games if dailies.pool(game).count() < POOL_SIZE]:
        for game in short:
            if time.monotonic() > deadline:
                return
            add_shuffled_deal(game)


def add_shuffled_deal(game: str) -> Deal | None:
    """Solves a fresh shuffle and stores it with its verdict."""
    pack = engine.get_variant(game).pack
    try:
        return add_deal(game=game, deck=tuple(secrets.SystemRandom().sample(pack, len(pack))))
    except solver.FalseProofError:
        log.exception("Dropped a %s deal", game)
        return None


def add_deal(*, game: str, deck: engine.Deck) -> Deal:
    variant = engine.get_variant(game)
    opening = engine.deal(variant, deck)
    solution = solver.solve(opening, _SEARCH_SECONDS)
    facts = {
        "game": game,
        "deck": " ".join(deck),
        "rules_version": variant.version,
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
        too_easy=difficulty.too_easy,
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
