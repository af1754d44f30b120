"""Solves and stores the deal of one imported line. A file's own verdicts are not trusted."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction

from accounts.models import Player
from games import engine, solver
from games.common import audit_log, days
from games.curation import calendar, seen_deals
from games.dailies import schedule
from games.dealfiles import NUMBERED_GAME, Entry
from games.deals import proving, review
from games.engine.numbers import LAST_NUMBER
from games.importing import lines
from games.importing.changes import Change, Plan, Planner
from games.importing.lines import Outcome, entry_of, key_of
from games.models import Daily, Deal, ProvedDeal
from games.models.deal import current_rules
from games.models.deal_import import ImportLine

log = logging.getLogger(__name__)

SEARCH_SECONDS = 10.0

_NOT_PROVED = "It has not been proved winnable."
_OUTCOMES = {"won": Outcome.ADDED, "lost": Outcome.UNWINNABLE, "unknown": Outcome.UNKNOWN}


def dry_run(line: ImportLine, seconds: float) -> None:
    """Solves the line's deal for a dry run: it sets the outcome, and stores nothing."""
    if line.outcome == Outcome.NEW:
        entry = entry_of(line)
        opening = engine.deal(engine.get_variant(entry.game), entry.deck)
        try:
            line.outcome = _OUTCOMES[solver.solve(opening, seconds).verdict]
        except solver.FalseProofError:
            line.outcome = Outcome.UNKNOWN
        if line.outcome != Outcome.ADDED:
            refusal = _NOT_PROVED * bool(entry.date and line.outcome == Outcome.UNKNOWN)
            lines.note_plan(line, Plan(None, line.outcome, refusal=refusal))
            line.remark = ""


def solve(line: ImportLine, seconds: float) -> Deal | None:
    """Returns the unsaved deal with its verdict, or None if the verdict is already known."""
    entry = entry_of(line)
    deal = _stored(entry) or _unsolved(entry)
    if line.is_repeat or deal.verdict != Deal.Verdict.UNKNOWN:
        return None
    try:
        return proving.judged(deal, seconds, bool(entry.public))
    except solver.FalseProofError:
        log.exception("The solver failed on an imported %s deal", entry.game)
        return deal


@contextmanager
def paced_transaction() -> Iterator[None]:
    """A transaction followed by an equally long pause, which lets SQLite's other writers in."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite":
        time.sleep(time.monotonic() - began)


@transaction.atomic
def store(line: ImportLine, solved: Deal | None, by: Player | None) -> None:
    """Stores the result of `solve`, and sets the outcome on the line without saving the line."""
    entry = entry_of(line)
    key, planner = key_of(entry), Planner()
    planner.load([(key, entry)])
    plan = planner.plan(key, entry, line.number)
    is_new = solved is not None and _save(solved, entry)
    deal = _stored(entry)
    line.is_settled = True
    if line.outcome == Outcome.NEW:
        line.remark = ""
    if deal is None:
        line.outcome = Outcome.DUPLICATE if line.is_repeat else Outcome.UNWINNABLE
        lines.note_plan(line, Plan(None, Deal.Verdict.LOST))
        return
    line.deal_number = deal.pk
    if by:
        seen_deals.note(player=by, deal_ids=[deal.pk])
    is_duplicate = line.is_repeat or (deal.proved is not None and not is_new)
    line.outcome = Outcome.DUPLICATE if is_duplicate else _OUTCOMES[deal.verdict]
    _carry_out(plan, line, deal, by)
    if entry.number and not is_new:
        _note_number(deal, entry)
    if is_new and deal.proved:
        _finish_new(deal.proved, entry, line, has_day=bool(entry.date and not plan.refusal))
    lines.note_plan(line, plan)


def _number_in_free_play(entry: Entry) -> int | None:
    """The entry's number if free play offers it: only FreeCell's Microsoft numbers are."""
    is_offered = entry.game == NUMBERED_GAME and (entry.number or 0) <= LAST_NUMBER
    return entry.number if is_offered else None


def _stored(entry: Entry) -> Deal | None:
    game, digest = key_of(entry)
    current = Deal.objects.filter(current_rules()).select_related("proveddeal")
    return current.filter(game=game, layout_digest=digest).first()


def _unsolved(entry: Entry) -> Deal:
    return Deal(
        game=entry.game,
        deck=" ".join(entry.deck),
        note=entry.note,
        number=_number_in_free_play(entry),
        source=Deal.Source.NUMBER if entry.number else Deal.Source.IMPORT,
        verdict=Deal.Verdict.UNKNOWN,
        rules_version=engine.get_variant(entry.game).version,
        # A rejected deal cannot be given a day, so a former daily gets its review afterwards.
        review="" if entry.played else entry.review,
    )


def _save(solved: Deal, entry: Entry) -> bool:
    """Returns False if the deal is not worth storing, or another process has just stored it."""
    if solved.id:
        if solved.verdict == Deal.Verdict.UNKNOWN or not proving.may_replace(solved):
            return False
    elif solved.verdict == Deal.Verdict.LOST:
        return False
    is_chosen = entry.public is False or (entry.date and not entry.public)
    if isinstance(solved, ProvedDeal) and is_chosen and solved.source != Deal.Source.NUMBER:
        # The file's choice overrides the rule that sends very easy deals to free play.
        solved.is_public = False
    try:
        with transaction.atomic():
            solved.save()
    except IntegrityError:
        return False
    return True


def _carry_out(plan: Plan, line: ImportLine, deal: Deal, by: Player | None) -> None:
    """Makes the plan's changes, and leaves in the plan only those that succeeded."""
    entry, wanted, plan.changes = entry_of(line), plan.changes, []
    for change in wanted:
        try:
            if not lines.was_shown(line, change):
                raise ValidationError("Someone has changed that since the preview.")
            if change.kind == "title" and plan.refusal:
                raise ValidationError("The deal did not get the day.")
            # A "new" change was already made when the deal was saved.
            if change.kind != "new":
                _make(change, deal, entry, by)
            plan.changes.append(change)
        except ValidationError as error:
            if change.kind in ("day", "past day"):
                plan.refusal = " ".join(error.messages)
            else:
                plan.kept.append(f"Not done: {change.text} {' '.join(error.messages)}")


def _make(change: Change, deal: Deal, entry: Entry, by: Player | None) -> None:
    """Makes one change. An emptied day is not refilled: a later line may want that deal."""
    if change.kind == "note":
        Deal.objects.filter(pk=deal.pk).update(note=entry.note)
        audit_log.record(by=by, subject=deal, text=f"Imported: {change.text}")
    elif change.kind == "review" and entry.review == Deal.Review.APPROVED:
        review.approve(deal=deal, by=by)
    elif change.kind == "review":
        review.reject(deal=deal, note="In an imported file", by=by, refill=False)
    elif change.kind == "public":
        if frozen := schedule.release(deal.pk, refill=False):
            raise ValidationError(f"Someone has started {frozen.date}.")
        ProvedDeal.objects.filter(pk=deal.pk).update(is_public=True)
        audit_log.record(by=by, subject=deal, text=f"Imported: {change.text}")
    else:
        _change_day(change, deal, entry, by)


def _change_day(change: Change, deal: Deal, entry: Entry, by: Player | None) -> None:
    assert entry.date
    if change.kind == "day":
        calendar.pin(deal=deal, day=entry.date, by=by, keep_pinned=True)
    elif change.kind == "past day":
        if reason := calendar.why_unfit(deal):
            raise ValidationError(reason)
        schedule.create(game=entry.game, day=entry.date, deal_id=deal.pk, is_pinned=True)
    elif entry.date < days.today():  # a past day that this import has restored
        Daily.objects.filter(game=entry.game, date=entry.date).update(title=entry.title)
    else:
        calendar.set_title(game=entry.game, day=entry.date, title=entry.title, by=by)


def _note_number(deal: Deal, entry: Entry) -> None:
    """Marks the deal as having a public number, unless it is a daily."""
    if Daily.objects.filter(deal_id=deal.pk).exists():
        return
    if number := _number_in_free_play(entry):
        review.give_number(deal=deal, number=number)
    else:
        Deal.objects.filter(pk=deal.pk).update(source=Deal.Source.NUMBER)


def _finish_new(deal: ProvedDeal, entry: Entry, line: ImportLine, has_day: bool) -> None:
    if entry.played and entry.review:
        Deal.objects.filter(pk=deal.pk).update(review=entry.review)
    if has_day:
        return
    if entry.number:
        line.remark = lines.by_number(entry.number)
        _note_number(deal, entry)
    elif entry.played:
        ProvedDeal.objects.filter(pk=deal.pk).update(is_public=True)
        line.remark = "It has been a daily, so it goes to free play."
    elif deal.is_public and not entry.public:
        line.remark = "Random play nearly always wins it, so it goes to free play."
