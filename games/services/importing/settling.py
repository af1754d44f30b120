"""Solves one line's deal, and then stores it. Nothing that the file claims is trusted."""

import logging

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.models import Player
from games import engine, solver
from games.dealfiles import NUMBERED_GAME, Entry
from games.models import Daily, Deal, ProvedDeal
from games.models.deal_import import ImportLine
from games.services import dailies, days, planning, reviewing, sightings, supply
from games.services.importing.lines import PUBLIC_HAS_NO_DAY, Outcome, entry_of, key_of

log = logging.getLogger(__name__)

SEARCH_SECONDS = 10.0

_OUTCOMES = {"won": Outcome.ADDED, "lost": Outcome.UNWINNABLE, "unknown": Outcome.UNKNOWN}


def rehearse(line: ImportLine, seconds: float) -> None:
    """Gives the line the outcome that it would have, and stores nothing."""
    if line.outcome == Outcome.NEW:
        entry = entry_of(line)
        opening = engine.deal(engine.get_variant(entry.game), entry.deck)
        try:
            line.outcome = _OUTCOMES[solver.solve(opening, seconds).verdict]
        except solver.FalseProofError:
            line.outcome = Outcome.UNKNOWN


def solve(line: ImportLine, seconds: float) -> Deal | None:
    """The unsaved deal with its verdict, or None where there is nothing left to find out."""
    entry = entry_of(line)
    deal = _stored(entry) or _unsolved(entry)
    if line.is_repeat or deal.verdict != Deal.Verdict.UNKNOWN:
        return None
    try:
        return supply.judged(deal, seconds, bool(entry.public))
    except solver.FalseProofError:
        log.exception("The solver failed on an imported %s deal", entry.game)
        return deal


@transaction.atomic
def store(line: ImportLine, solved: Deal | None, by: Player | None) -> None:
    """Stores what `solve` gave, and notes on the unsaved line what came of it."""
    entry = entry_of(line)
    line.is_settled, line.refusal = True, ""
    is_new = solved is not None and _save(solved, entry)
    deal = _stored(entry)
    if deal is None:
        line.outcome = Outcome.DUPLICATE if line.is_repeat else Outcome.UNWINNABLE
        return
    line.deal_number = deal.pk
    if by:
        sightings.note(player=by, deal_ids=[deal.pk])
    is_duplicate = line.is_repeat or (deal.proved is not None and not is_new)
    line.outcome = Outcome.DUPLICATE if is_duplicate else _OUTCOMES[deal.verdict]
    if not is_new:
        _add_to_stored(deal, entry)
    if entry.date and deal.verdict != Deal.Verdict.LOST:
        line.refusal = _give_day(deal, entry, by, is_new)
    if is_new and deal.proved:
        _finish_new(deal.proved, entry, line)


def _stored(entry: Entry) -> Deal | None:
    game, digest = key_of(entry)
    return Deal.objects.select_related("proveddeal").filter(game=game, layout_digest=digest).first()


def _unsolved(entry: Entry) -> Deal:
    return Deal(
        game=entry.game,
        deck=" ".join(entry.deck),
        note=entry.note,
        # Free play has numbers in one game only.
        number=entry.number if entry.game == NUMBERED_GAME else None,
        source=Deal.Source.NUMBER if entry.number else Deal.Source.IMPORT,
        verdict=Deal.Verdict.UNKNOWN,
        rules_version=engine.get_variant(entry.game).version,
        # A rejected deal may have been a daily, and must get its day back first.
        review="" if entry.played else entry.review,
    )


def _save(solved: Deal, entry: Entry) -> bool:
    """False if it stays out, or someone else has just stored it."""
    if solved.pk:
        undecided = Deal.objects.filter(pk=solved.pk, verdict=Deal.Verdict.UNKNOWN)
        if solved.verdict == Deal.Verdict.UNKNOWN or not undecided.select_for_update().first():
            return False
    elif solved.verdict == Deal.Verdict.LOST:
        return False
    is_chosen = entry.public is False or (entry.date and not entry.public)
    if isinstance(solved, ProvedDeal) and is_chosen and solved.source != Deal.Source.NUMBER:
        # A person's choice outweighs the rule that sends very easy deals to free play.
        solved.is_public = False
    try:
        with transaction.atomic():
            solved.save()
    except IntegrityError:
        return False
    return True


def _add_to_stored(deal: Deal, entry: Entry) -> None:
    """A duplicate can bring a note that the deal lacks, and the news that a number reaches it."""
    if entry.note and not deal.note:
        Deal.objects.filter(pk=deal.pk, note="").update(note=entry.note)
    if entry.number is None:
        return
    if entry.game == NUMBERED_GAME:
        if deal.number is None:
            reviewing.give_number(deal=deal, number=entry.number)
    elif not dailies.release(deal.pk):
        Deal.objects.filter(pk=deal.pk).update(source=Deal.Source.NUMBER)
        ProvedDeal.objects.filter(pk=deal.pk).update(is_public=True)


def _give_day(deal: Deal, entry: Entry, by: Player | None, is_new: bool) -> str:
    """Says why not, if the deal cannot have the day."""
    assert entry.date
    its_day = Daily.objects.filter(game=entry.game, date=entry.date)
    if its_day.filter(deal_id=deal.pk).exists():
        return ""
    if entry.public:
        return PUBLIC_HAS_NO_DAY
    is_history = entry.played and entry.date < days.today()
    try:
        if is_history and is_new and not planning.why_unfit(deal) and not its_day.exists():
            dailies.create(game=entry.game, day=entry.date, deal_id=deal.pk, is_pinned=True)
        else:
            planning.pin(deal=deal, day=entry.date, by=by, keep_pinned=True)
    except ValidationError as error:
        return " ".join(error.messages)
    if entry.title:
        its_day.update(title=entry.title)
    return ""


def _finish_new(deal: ProvedDeal, entry: Entry, line: ImportLine) -> None:
    has_day = entry.date and not line.refusal
    if entry.played and entry.review:
        Deal.objects.filter(pk=deal.pk).update(review=entry.review)
    if has_day:
        line.remark = f"The daily of {entry.date}."
    elif entry.number:
        line.remark = f"Microsoft deal {entry.number} is public, so it goes to free play only."
    elif entry.played:
        ProvedDeal.objects.filter(pk=deal.pk).update(is_public=True)
        line.remark = "It has been a daily, so it goes to free play."
    elif deal.is_public and not entry.public:
        line.remark = "Random play nearly always wins it, so it goes to free play."
