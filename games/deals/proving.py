"""Solves deals, and stores them with their verdicts and proofs. Only workers import it."""

import logging
import secrets
from contextlib import suppress

from django.db import IntegrityError, transaction

from games import engine, solver
from games.deals import calibrating, review
from games.engine.numbers import microsoft_deck
from games.freeplay import deals as free_deals
from games.health import heartbeats
from games.models import Deal, ProvedDeal
from games.models.deal import current_rules, layout_digest
from games.solver.grading import grade
from games.solver.par import shorten

log = logging.getLogger(__name__)

UNPROVED_KEPT = 100
# A shuffle that is undecided after this long is not used.
_SEARCH_SECONDS = 3.0
# With two packs a loss is seldom proved, so a new shuffle gives a win sooner than a long search.
_TWO_PACK_SECONDS = 1.0


def add_shuffled_deal(game: str, *, is_public: bool = False) -> Deal | None:
    """Solves a fresh shuffle and stores it with its verdict."""
    deal = try_shuffle(game, is_public=is_public)
    # Rules under which every deal is too easy for a daily must not fill the database.
    is_by_product = isinstance(deal, ProvedDeal) and deal.is_public and not is_public
    if is_by_product and free_deals.on_offer(game).count() >= free_deals.MOST_DEALS:
        return None
    return _store(deal) if deal else None


def add_deal_if_easy(game: str) -> Deal | None:
    """As `add_shuffled_deal`. An easy deal goes to free play, and any other to the pool."""
    deal = try_shuffle(game)
    if isinstance(deal, ProvedDeal) and deal.grade in free_deals.EASY_GRADES:
        deal.is_public = True
    return _store(deal) if deal else None


def try_shuffle(game: str, *, is_public: bool = False) -> Deal | None:
    """A fresh shuffle with its verdict, not yet stored."""
    pack = engine.get_variant(game).pack
    deck = secrets.SystemRandom().sample(pack, len(pack))
    seconds = _TWO_PACK_SECONDS if len(pack) > 52 else _SEARCH_SECONDS
    try:
        return judged(Deal(game=game, deck=" ".join(deck)), seconds, is_public)
    except solver.FalseProofError:
        log.exception("Dropped a %s deal", game)
        return None


def add_numbered_deal(number: int) -> None:
    game, deck = free_deals.NUMBERED_GAME, microsoft_deck(number)
    digest = layout_digest(engine.deal(engine.get_variant(game), deck))
    if imported := Deal.objects.filter(current_rules(), game=game, layout_digest=digest).first():
        review.give_number(deal=imported, number=number)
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
        if not may_replace(solved):
            return Deal.objects.get(pk=deal.pk)
        solved.save()
    return solved


def may_replace(solved: Deal) -> bool:
    """Locks the stored deal, and copies what curators changed in it during the search.

    Returns False if it has been decided or deleted meanwhile. Needs a transaction.
    """
    # Not `pk`, which a `ProvedDeal` lacks until it is saved.
    undecided = Deal.objects.filter(pk=solved.id, verdict=Deal.Verdict.UNKNOWN)
    if stored := undecided.select_for_update().first():
        for name in ("number", "note", "review", "review_note"):
            setattr(solved, name, getattr(stored, name))
    return stored is not None


def judged(deal: Deal, seconds: float, is_public: bool = False) -> Deal:
    """An unsaved copy with the solver's verdict: a `ProvedDeal` if it is won."""
    opening = deal.opening()
    solution = solver.solve(opening, seconds)
    heartbeats.beat_if_due()
    facts = {field.attname: getattr(deal, field.attname) for field in Deal._meta.fields} | {
        "rules_version": deal.variant.version,
        "verdict": solution.verdict,
        "states": solution.states,
        "cpu_ms": round(solution.cpu_ms, 3),
    }
    if solution.verdict != "won":
        return Deal(**facts)
    difficulty = grade(opening, solution)
    is_shuffle = deal.source == Deal.Source.SHUFFLE
    has_a_number = deal.number is not None or deal.source == Deal.Source.NUMBER
    return ProvedDeal(
        proof=" ".join(map(str, shorten(opening, solution.moves))),
        grade=calibrating.grade_of(opening.variant, difficulty, is_sample=is_shuffle),
        hardness=difficulty.hardness,
        # A deal that random play nearly always wins is too easy for a daily, but fine for free
        # play.
        is_public=is_public or has_a_number or difficulty.too_easy,
        **facts,
    )


def _store(deal: Deal) -> Deal:
    with transaction.atomic():
        deal.save()
    if deal.verdict != Deal.Verdict.WON:
        _forget_old_unproved_deals(deal.game)
    return deal


def _forget_old_unproved_deals(game: str) -> None:
    """Most shuffles of some games are lost; curators need only a sample of them."""
    shuffled = Deal.objects.filter(game=game, source=Deal.Source.SHUFFLE, orders=None)
    unproved = shuffled.exclude(verdict=Deal.Verdict.WON)
    old = list(unproved.order_by("-pk").values_list("pk", flat=True)[UNPROVED_KEPT:])
    unproved.filter(pk__in=old).delete()
