"""Turns a file's entries into `ImportLine`s, each with the outcome expected before solving."""

import hashlib
from collections.abc import Mapping
from dataclasses import fields
from datetime import date

from games import engine
from games.dealfiles import Aside, Entry, Fault, Finding, fields_of
from games.importing.changes import Change, Key, Plan, Planner
from games.models import Deal
from games.models.deal import layout_digest
from games.models.deal_import import ImportLine

Outcome = ImportLine.Outcome

PASSED_OVER = ""
AT_A_TIME = 200

_SUMMARY_WORDS = {
    Outcome.ADDED: "added",
    Outcome.DUPLICATE: "duplicate",
    Outcome.UNWINNABLE: "unwinnable",
    Outcome.UNKNOWN: "undecided",
    Outcome.ERROR: "not read",
    Outcome.NEW: "not solved",
}


class Forecast:
    """Predicts the outcome of a file's lines. Give it the findings in order, in batches."""

    def __init__(self) -> None:
        self._planner = Planner()
        self._first_lines: dict[Key, int] = {}

    def lines(self, findings: list[Finding]) -> list[ImportLine]:
        entries = [(key_of(it), it) for _, it in findings if isinstance(it, Entry)]
        self._planner.load(entries)
        keys = (key for key, _ in entries)
        lines = []
        for number, found in findings:
            if isinstance(found, Fault):
                line = ImportLine(outcome=Outcome.ERROR, remark=found.cause, is_settled=True)
            elif isinstance(found, Aside):
                line = ImportLine(outcome=PASSED_OVER, remark=found.text, is_settled=True)
            else:
                line = self._line(next(keys), found, number)
            line.number = number
            lines.append(line)
        return lines

    def _line(self, key: Key, entry: Entry, number: int) -> ImportLine:
        plan = self._planner.plan(key, entry, number)
        line = ImportLine(facts=fields_of(entry) | {"format": entry.format})
        line.deal_number = plan.deal_id
        if key in self._first_lines:
            line.outcome, line.is_repeat = Outcome.DUPLICATE, True
            line.remark = f"The same layout as line {self._first_lines[key]}."
        elif plan.verdict == Deal.Verdict.LOST:
            line.outcome = Outcome.UNWINNABLE
        elif plan.verdict == Deal.Verdict.WON:
            line.outcome, line.remark = Outcome.DUPLICATE, "The site has this layout already."
        elif entry.number:
            line.remark = by_number(entry.number)
        self._first_lines.setdefault(key, number)
        note_plan(line, plan)
        line.facts["replaces"] = [_mark(change) for change in plan.changes if change.replaces]
        return line


def foresee(findings: list[Finding]) -> list[ImportLine]:
    """An unsaved line for each finding."""
    forecast = Forecast()
    parts = (findings[at : at + AT_A_TIME] for at in range(0, len(findings), AT_A_TIME))
    return [line for part in parts for line in forecast.lines(part)]


def note_plan(line: ImportLine, plan: Plan) -> None:
    """Stores the plan on the line. Empty lists are left out, so that the report can filter."""
    line.refusal = plan.refusal
    for name, texts in (("changes", [it.text for it in plan.changes]), ("kept", plan.kept)):
        line.facts.pop(name, None)
        if texts:
            line.facts[name] = texts


def was_shown(line: ImportLine, change: Change) -> bool:
    """Whether the preview showed what the change overwrites."""
    return not change.replaces or _mark(change) in line.facts.get("replaces", [])


def _mark(change: Change) -> str:
    return hashlib.blake2b(f"{change.kind} {change.replaces}".encode(), digest_size=8).hexdigest()


def by_number(number: int) -> str:
    return f"Anyone can deal these cards from number {number}, so they go to free play only."


def key_of(entry: Entry) -> tuple[str, str]:
    """Identifies a deal by its layout, whatever the format that it was written in."""
    return entry.game, layout_digest(engine.deal(engine.get_variant(entry.game), entry.deck))


def entry_of(line: ImportLine) -> Entry:
    facts = {it.name: line.facts[it.name] for it in fields(Entry) if it.name in line.facts}
    day = facts["date"] and date.fromisoformat(facts["date"])
    return Entry(**facts | {"deck": tuple(facts["deck"].split()), "date": day})


def summary(counts: Mapping[str, int]) -> str:
    found = [(counts.get(outcome), word) for outcome, word in _SUMMARY_WORDS.items()]
    return ", ".join(
        f"{count or 0:,} {word}{'s' * (word == 'duplicate' and count != 1)}"
        for count, word in found
        if count or word == "added"
    )
