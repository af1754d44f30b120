"""Proves the deal of a tournament's round: the director's own, or a new shuffle. For workers."""

import time
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.dailies.contest import DailyContest
from games.deals import proving
from games.models import Deal, ProvedDeal
from games.models.deal import current_rules, layout_digest
from games.models.tournament import Round
from games.tournaments import access, clock, deals

_PROOF_SECONDS = 8.0
_LONGEST_SEARCH = 10.0


def deal_round(round_id: int) -> None:
    waiting = Round.objects.filter(pk=round_id, deal=None, closed_at=None)
    if (round := waiting.select_related("tournament").first()) is None:
        return
    found = _given(round) if round.is_given else _shuffled(round)
    if found is None:
        return
    with access.changing(round.tournament_id):
        unchanged = waiting.filter(given_fault=round.given_fault)
        if not isinstance(found, ProvedDeal):
            unchanged.update(given_fault=found, given_by=None)
        elif unchanged.exists():
            if found.pk is None:
                found.save()
            unchanged.update(deal=found)
        clock.wake(round.tournament_id)


def _shuffled(round: Round) -> ProvedDeal | None:
    """The nearest to the round's grade that turns up in time."""
    began, patience = time.monotonic(), deals.patience(round, timezone.now())
    best: ProvedDeal | None = None

    def distance(deal: ProvedDeal) -> int:
        return abs(deal.grade - (round.grade or deal.grade))

    while time.monotonic() - began < (patience if best else _LONGEST_SEARCH):
        deal = proving.try_shuffle(round.game)
        if isinstance(deal, ProvedDeal) and not deal.is_public:
            deal.is_raced = True
            best = min(best or deal, deal, key=distance)
            if not distance(best):
                break
    return best


def _given(round: Round) -> ProvedDeal | Round.Fault | None:
    """None if another worker stored the same layout meanwhile. The round then asks again."""
    # Not stored with its Microsoft number, which would put it in free play before the round.
    deal = Deal(game=round.game, deck=round.given_deck, source=Deal.Source.GIVEN)
    digest = layout_digest(deal.opening())
    same = Deal.objects.filter(current_rules(), game=deal.game, layout_digest=digest)
    if stored := same.first():
        if stored.proved:
            return stored.proved if _is_free(stored.proved) else Round.Fault.RESERVED
        return Round.Fault(stored.verdict)
    deal = proving.judged(deal, _PROOF_SECONDS)
    if not isinstance(deal, ProvedDeal):
        return Round.Fault(deal.verdict)
    deal.is_raced, deal.is_public = True, False
    with suppress(IntegrityError), transaction.atomic():
        deal.save()
        return deal
    return None


def _is_free(deal: ProvedDeal) -> bool:
    """Or a round would show the solution of a daily or a duel that others have yet to play."""
    if daily := getattr(deal, "daily", None):
        return DailyContest(daily).is_closed
    was_played = deal.rounds.exclude(closed_at=None).exclude(opens_at=None).exists()
    return deal.is_public or deal.source == Deal.Source.GIVEN or was_played
