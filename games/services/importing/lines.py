"""Turns what a file holds into lines to settle, with all that can be foreseen without solving."""

from collections.abc import Iterable, Mapping
from datetime import date

from games import engine
from games.dealfiles import Aside, Entry, Fault, Finding, fields_of
from games.models import Daily, Deal
from games.models.deal import layout_digest
from games.models.deal_import import ImportLine
from games.services import days, planning

Outcome = ImportLine.Outcome

PASSED_OVER = ""
PUBLIC_HAS_NO_DAY = "A public deal goes to free play only."

_AT_A_TIME = 900
_SUMMARY_WORDS = {
    Outcome.ADDED: "added",
    Outcome.DUPLICATE: "duplicate",
    Outcome.UNWINNABLE: "unwinnable",
    Outcome.UNKNOWN: "undecided",
    Outcome.ERROR: "not read",
    Outcome.NEW: "not solved",
}


def foresee(findings: list[Finding]) -> list[ImportLine]:
    """An unsaved line for each finding."""
    keys = {id(entry): key_of(entry) for _, entry in findings if isinstance(entry, Entry)}
    stored, calendar = _stored(keys.values()), _Calendar()
    first_lines: dict[tuple[str, str], int] = {}
    lines = []
    for number, entry in findings:
        line = ImportLine(number=number)
        lines.append(line)
        if isinstance(entry, Fault):
            line.outcome, line.remark, line.is_settled = Outcome.ERROR, entry.cause, True
            continue
        if isinstance(entry, Aside):
            line.outcome, line.remark, line.is_settled = PASSED_OVER, entry.text, True
            continue
        key, line.facts = keys[id(entry)], fields_of(entry)
        line.deal_number, verdict = stored.get(key, (None, Deal.Verdict.UNKNOWN))
        if key in first_lines:
            line.outcome, line.is_repeat = Outcome.DUPLICATE, True
            line.remark = f"The same layout as line {first_lines[key]}."
        elif verdict == Deal.Verdict.LOST:
            line.outcome = Outcome.UNWINNABLE
        elif verdict == Deal.Verdict.WON:
            line.outcome, line.remark = Outcome.DUPLICATE, "The site has this layout already."
        first_lines.setdefault(key, number)
        line.refusal = calendar.refusal(entry, key, line)
    return lines


def key_of(entry: Entry) -> tuple[str, str]:
    """The same for one layout, however it was written."""
    return entry.game, layout_digest(engine.deal(engine.get_variant(entry.game), entry.deck))


def entry_of(line: ImportLine) -> Entry:
    facts = line.facts
    day = facts["date"] and date.fromisoformat(facts["date"])
    return Entry(**facts | {"deck": tuple(facts["deck"].split()), "date": day})


def summary(counts: Mapping[str, int]) -> str:
    found = [(counts.get(outcome), word) for outcome, word in _SUMMARY_WORDS.items()]
    return ", ".join(
        f"{count or 0:,} {word}{'s' * (word == 'duplicate' and count != 1)}"
        for count, word in found
        if count or word == "added"
    )


def _stored(keys: Iterable[tuple[str, str]]) -> dict[tuple[str, str], tuple[int | None, str]]:
    """The id and the verdict of each layout that the site has."""
    wanted = sorted(keys)
    found: dict[tuple[str, str], tuple[int | None, str]] = {}
    for start in range(0, len(wanted), _AT_A_TIME):
        games, digests = zip(*wanted[start : start + _AT_A_TIME], strict=True)
        deals = Deal.objects.filter(game__in=set(games), layout_digest__in=digests)
        for game, digest, pk, verdict in deals.values_list(
            "game", "layout_digest", "pk", "verdict"
        ):
            found[game, digest] = pk, verdict
    return found


class _Calendar:
    """Foresees which dates will be refused."""

    def __init__(self) -> None:
        rows = Daily.objects.values_list("game", "date", "deal_id", "is_pinned")
        self._is_pinned = {(game, day): is_pinned for game, day, _, is_pinned in rows}
        self._day_of = {deal_id: day for _, day, deal_id, _ in rows}
        self._claims: dict[tuple[str, date], tuple[object, int]] = {}

    def refusal(self, entry: Entry, key: object, line: ImportLine) -> str:
        own_day = self._day_of.get(line.deal_number or 0)
        if entry.date is None or entry.date == own_day:
            return ""
        slot = entry.game, entry.date
        if entry.public:
            return PUBLIC_HAS_NO_DAY
        if own_day:
            return f"It is already the daily of {own_day}."
        fills_archive = entry.played and entry.date < days.today() and slot not in self._is_pinned
        if not fills_archive and (frozen := planning.why_frozen(*slot)):
            return frozen
        if self._is_pinned.get(slot):
            return f"A curator has already pinned another deal to {entry.date}."
        claimant, number = self._claims.setdefault(slot, (key, line.number))
        return "" if claimant == key else f"Line {number} asks for {entry.date} first."
