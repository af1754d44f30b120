"""Shuffles and solves deals until the calendar and the pools are full. Only workers import it."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache

from django.conf import settings
from django.db import IntegrityError, transaction

from games import engine, solver
from games.engine.numbers import microsoft_deck
from games.models import Deal, ProvedDeal
from games.models.deal import layout_digest
from games.services import dailies, days, free_play, pulses, race_deals, reviewing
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
        if day == days.today() and not fill_day(game, day):
            games.remove(game)
    deadline = time.monotonic() + seconds
    for _ in _later_work(games):
        if time.monotonic() > deadline:
            return


def fill_calendar(*, seconds: float) -> None:
    """Only the coming days, which go before anything that a curator has ordered."""
    deadline = time.monotonic() + seconds
    for day, game in dailies.open_days(list(filter(_can_prove, settings.GAMES))):
        fill_day(game, day)
        if time.monotonic() > deadline:
            return


def _later_work(games: list[str]) -> Iterator[object]:
    """Does a small piece of work at each step, the most needed first."""

    def top_up(is_short: Callable[[str], bool], is_public: bool) -> Iterator[object]:
        while short := list(filter(is_short, games)):
            yield from (add_shuffled_deal(game, is_public=is_public) for game in short)

    yield from top_up(lambda game: free_play.shelf(game).count() < free_play.FIRST_SHELF, True)
    for day, game in dailies.open_days(games):
        # A room that waits for a deal takes turns with the days, so neither starves.
        yield from map(add_shuffled_deal, race_deals.awaited(games))
        yield fill_day(game, day)
    yield from top_up(lambda game: bool(race_deals.awaited([game])), False)
    yield from top_up(_needs_spares, False)
    yield from top_up(free_play.needs_deals, True)


def _needs_spares(game: str) -> bool:
    return dailies.pool(game).count() < POOL_SIZE or race_deals.needs_deals(game)


def add_shuffled_deal(game: str, *, is_public: bool = False) -> Deal | None:
    """Solves a fresh shuffle and stores it with its verdict."""
    deal = try_shuffle(game, is_public=is_public)
    return _store(deal) if deal else None


def try_shuffle(game: str, *, is_public: bool = False) -> Deal | None:
    """A fresh shuffle with its verdict, not yet stored."""
    pack = engine.get_variant(game).pack
    deck = secrets.SystemRandom().sample(pack, len(pack))
    try:
        return judged(Deal(game=game, deck=" ".join(deck)), _SEARCH_SECONDS, is_public)
    except solver.FalseProofError:
        log.exception("Dropped a %s deal", game)
        return None


def add_numbered_deal(number: int) -> None:
    game, deck = free_play.NUMBERED_GAME, microsoft_deck(number)
    digest = layout_digest(engine.deal(engine.get_variant(game), deck))
    if imported := Deal.objects.filter(game=game, layout_digest=digest).first():
        reviewing.give_number(deal=imported, number=number)
        return
    with suppress(IntegrityError):  # two players asked for it at once
        add_deal(game=game, deck=deck, number=number, source=Deal.Source.NUMBER)


def add_deal(
    *,
    game: str,
    deck: engine.Deck,
    number: int | None = None,
    source: str = Deal.Source.SHUFFLE,
) -> Deal:
    """Solves and stores a deal. Raises `IntegrityError` if its layout is stored already."""
    deal = Deal(game=game, deck=" ".join(deck), number=number, source=source)
    return _store(judged(deal, _SEARCH_SECONDS))


def solve_again(deal: Deal, seconds: float) -> Deal:
    """Gives an undecided deal a new verdict, and a proof if it is won."""
    solved = judged(deal, seconds)
    with transaction.atomic():
        # A curator may have changed it during the search.
        stored = Deal.objects.select_for_update().get(pk=deal.pk)
        if stored.verdict != Deal.Verdict.UNKNOWN:
            return stored
        for name in ("number", "note", "review", "review_note"):
            setattr(solved, name, getattr(stored, name))
        solved.save()
    return solved


def judged(deal: Deal, seconds: float, is_public: bool = False) -> Deal:
    """An unsaved copy with the solver's verdict: a `ProvedDeal` if it is won."""
    opening = deal.opening()
    solution = solver.solve(opening, seconds)
    pulses.keep()
    facts = {field.attname: getattr(deal, field.attname) for field in Deal._meta.fields} | {
        "rules_version": deal.variant.version,
        "verdict": solution.verdict,
        "states": solution.states,
        "cpu_ms": round(solution.cpu_ms, 3),
    }
    if solution.verdict != "won":
        return Deal(**facts)
    difficulty = grade(opening, solution)
    has_a_number = deal.number is not None or deal.source == Deal.Source.NUMBER
    return ProvedDeal(
        proof=" ".join(map(str, shorten(opening, solution.moves))),
        grade=difficulty.grade,
        # What random play nearly always wins is no challenge, but fine for free play.
        is_public=is_public or has_a_number or difficulty.too_easy,
        **facts,
    )


def _store(deal: Deal) -> Deal:
    with transaction.atomic():
        deal.save()
    if deal.verdict != Deal.Verdict.WON:
        _forget_old_unproved_deals(deal.game)
    return deal


@cache
def _can_prove(game: str) -> bool:
    if not (has_kernel := solver.can_solve(engine.get_variant(game))):
        log.warning("No solver fits the rules of %s, so it gets no dailies", game)
    return has_kernel


def fill_day(game: str, day: date) -> bool:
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
    shuffled = Deal.objects.filter(game=game, source=Deal.Source.SHUFFLE, orders=None)
    unproved = shuffled.exclude(verdict=Deal.Verdict.WON)
    old = list(unproved.order_by("-pk").values_list("pk", flat=True)[UNPROVED_KEPT:])
    unproved.filter(pk__in=old).delete()
