"""Plans what each line of a file will change. The preview and the import share these plans."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import takewhile
from typing import Literal, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils.text import Truncator

from games.common import days
from games.curation import calendar
from games.dealfiles import Entry
from games.models import Daily, Deal, Run
from games.models.curating import WaitingTitle
from games.models.deal import current_rules

PUBLIC_HAS_NO_DAY = "A public deal goes to free play only."

# A variant, and the digest of a layout.
Key = tuple[str, str]
Kind = Literal["new", "note", "review", "public", "day", "past day", "title"]

_REJECTED = Deal.Review.REJECTED
_LONGEST_QUOTE = 80


class Change(NamedTuple):
    kind: Kind
    text: str
    # What it overwrites, if anything. An import may overwrite only what its preview showed.
    replaces: str = ""


@dataclass
class Plan:
    deal_id: int | None
    verdict: str
    changes: list[Change] = field(default_factory=list)
    # Messages about what the line asks for but does not get. A refused date is in `refusal`.
    kept: list[str] = field(default_factory=list)
    refusal: str = ""


@dataclass
class _Deal:
    pk: int | None = None
    verdict: str = Deal.Verdict.UNKNOWN
    note: str = ""
    review: str = ""
    day: date | None = None
    is_public: bool = False
    # Why it can never be a daily, apart from its review.
    unfit: str | None = None
    is_met: bool = False


@dataclass
class _Day:
    deal: Key | None = None
    deal_id: int | None = None
    is_pinned: bool = False
    is_started: bool = False
    title: str = ""
    # The line of the file that has taken this day.
    line: int | None = None
    is_unproved: bool = False


class Planner:
    """Tracks the deals and days that a file names, as the lines planned so far will leave them."""

    def __init__(self) -> None:
        self._deals: dict[Key, _Deal] = {}
        self._days: dict[tuple[str, date], _Day] = {}

    def load(self, wanted: Iterable[tuple[Key, Entry]]) -> None:
        """Reads the stored deals and days that some lines need. Call it before planning them."""
        wanted = list(wanted)
        keys = {key for key, _ in wanted if key not in self._deals}
        games = {key[0] for key, _ in wanted}
        self._deals |= {key: _Deal() for key in keys}
        stored = Deal.objects.filter(game__in=games, layout_digest__in=[key[1] for key in keys])
        stored = stored.filter(current_rules())
        for deal in stored.select_related("proveddeal__daily").defer("deck", "proveddeal__proof"):
            if (key := (deal.game, deal.layout_digest)) in keys:
                self._deals[key] = _known(deal)
        named = {(key[0], day) for key, it in wanted for day in (it.date, self._deals[key].day)}
        slots = {(game, day) for game, day in named if day and (game, day) not in self._days}
        self._load_days(slots, Q(game__in=games, date__in={day for _, day in slots}))
        for key in keys:
            # An earlier line may have taken its day before it was loaded.
            if (day := self._deals[key].day) and self._days[key[0], day].deal != key:
                self._deals[key].day = None

    def _load_days(self, slots: set[tuple[str, date]], near: Q) -> None:
        found = {
            (it.game, it.date): _Day(title=it.title) for it in WaitingTitle.objects.filter(near)
        }
        started = Exists(Run.objects.filter(daily=OuterRef("pk")))
        columns = "game", "date", "deal__layout_digest", "deal_id", "is_pinned", started, "title"
        for game, day, digest, *facts in Daily.objects.filter(near).values_list(*columns):
            found[game, day] = _Day((game, digest), *facts)
        self._days |= {slot: found.get(slot) or _Day() for slot in slots}

    def plan(self, key: Key, entry: Entry, line: int) -> Plan:
        """Plans one line. A deal that is not yet solved is assumed to be winnable."""
        deal = self._deals[key]
        plan = Plan(deal.pk, deal.verdict)
        is_new = deal.verdict == Deal.Verdict.UNKNOWN and not deal.is_met
        if deal.pk is None and is_new:
            deal.note, deal.review = entry.note, entry.review
            plan.changes += _of_a_new_deal(entry)
        deal.is_met = True
        self._note(plan, deal, entry)
        if deal.verdict == Deal.Verdict.LOST:
            return plan
        self._review(plan, deal, entry)
        if is_new:
            deal.is_public = bool(entry.public)
        self._public(plan, deal, entry, is_new)
        if entry.date and entry.date != deal.day:
            self._day(plan, key, entry, line, is_new)
        deal.is_public |= is_new and entry.played and not deal.day
        self._title(plan, entry)
        return plan

    def _note(self, plan: Plan, deal: _Deal, entry: Entry) -> None:
        if entry.note and entry.note != deal.note:
            text = f"The note {_becomes(deal.note, entry.note)}."
            plan.changes.append(Change("note", text, deal.note))
            deal.note = entry.note

    def _review(self, plan: Plan, deal: _Deal, entry: Entry) -> None:
        if entry.review and entry.review != deal.review:
            text = f"It becomes {entry.review}" + f", and was {deal.review}" * bool(deal.review)
            left = self._leave_day(entry.game, deal) if entry.review == _REJECTED else ""
            plan.changes.append(Change("review", f"{text}.{left}", deal.review + left))
            deal.review = entry.review

    def _public(self, plan: Plan, deal: _Deal, entry: Entry, is_new: bool) -> None:
        if deal.is_public:
            if entry.public is False and not entry.played:
                plan.kept.append("It stays public: free play or a race may have shown it.")
        elif entry.number or (not is_new and (entry.public or (entry.played and not deal.day))):
            left = self._leave_day(entry.game, deal) if entry.number else ""
            if deal.day:
                plan.kept.append(f"It is the daily of {deal.day}, so it stays out of free play.")
            else:
                plan.changes.append(Change("public", f"It goes to free play.{left}", left))
                deal.is_public = True

    def _leave_day(self, game: str, deal: _Deal) -> str:
        """Takes the deal off its day, unless that is frozen. Returns a sentence about it."""
        if deal.day is None:
            return ""
        day, slot = deal.day, self._days[game, deal.day]
        if day < days.today() or slot.is_started:
            return ""
        deal.day, self._days[game, day] = None, _Day(title=slot.title)
        return f" It leaves {day}{', to which it was pinned' * slot.is_pinned}."

    def _day(self, plan: Plan, key: Key, entry: Entry, line: int, is_new: bool) -> None:
        assert entry.date
        deal, day = self._deals[key], entry.date
        slot = self._days[entry.game, day]
        is_history = is_new and entry.played and day < days.today() and slot.deal is None
        plan.refusal = _why_refused(deal, slot, entry, is_history)
        if plan.refusal:
            return
        instead = f", in place of deal {slot.deal_id}, an automatic choice" * bool(slot.deal_id)
        text = f"It becomes the daily of {day}{instead}."
        plan.changes.append(Change("past day" if is_history else "day", text))
        if slot.deal in self._deals:
            self._deals[slot.deal].day = None
        deal.day = day
        self._days[entry.game, day] = _Day(
            key, is_pinned=True, title=slot.title, line=line, is_unproved=is_new
        )

    def _title(self, plan: Plan, entry: Entry) -> None:
        slot = self._days[entry.game, entry.date] if entry.date else None
        if not entry.title or (slot and slot.title == entry.title):
            return
        if slot is None or entry.date is None or plan.refusal:
            plan.kept.append(f"The title {_quoted(entry.title)} is not used, as it has no day.")
        elif not slot.line and (
            why := calendar.why_closed(entry.game, entry.date, slot.is_started)
        ):
            plan.kept.append(f"The title {_quoted(entry.title)} is not used. {why}")
        else:
            text = f"The title of {entry.date} {_becomes(slot.title, entry.title)}."
            plan.changes.append(Change("title", text, slot.title))
            slot.title = entry.title


def _of_a_new_deal(entry: Entry) -> list[Change]:
    changes = [Change("new", f"It is stored as {entry.review}.")] if entry.review else []
    if entry.public and not entry.number:
        changes.append(Change("new", "It goes to free play."))
    return changes


def _known(deal: Deal) -> _Deal:
    proved = deal.proved
    daily = getattr(proved, "daily", None)
    return _Deal(
        pk=deal.pk,
        verdict=deal.verdict,
        note=deal.note,
        review=deal.review,
        day=daily.date if daily else None,
        is_public=bool(proved and (proved.is_public or proved.is_raced)),
        unfit=calendar.why_never_a_daily(proved) if proved else None,
    )


def _why_refused(deal: _Deal, slot: _Day, entry: Entry, is_history: bool) -> str:
    assert entry.date
    if deal.day:
        return f"It is already the daily of {deal.day}."
    if entry.public or deal.is_public or deal.unfit:
        return deal.unfit or PUBLIC_HAS_NO_DAY
    if is_history:
        return ""
    if deal.review == _REJECTED:
        return "A rejected deal gets no day."
    if closed := calendar.why_closed(entry.game, entry.date, slot.is_started):
        return closed
    if slot.line:
        fallback = " If its deal is not proved, this one gets the day, with its title."
        return f"Line {slot.line} asks for {entry.date} first.{fallback * slot.is_unproved}"
    return f"A curator has already pinned another deal to {entry.date}." * slot.is_pinned


def _becomes(old: str, new: str) -> str:
    # Long texts are quoted from shortly before they differ.
    differs = sum(takewhile(bool, map(str.__eq__, old, new)))
    if (same := differs - _LONGEST_QUOTE // 2) > 0 and max(len(old), len(new)) > _LONGEST_QUOTE:
        old, new = f"…{old[same:]}", f"…{new[same:]}"
    return f"becomes {_quoted(new)}" + f", in place of {_quoted(old)}" * bool(old)


def _quoted(text: str) -> str:
    return f"“{Truncator(' '.join(text.split())).chars(_LONGEST_QUOTE)}”"
