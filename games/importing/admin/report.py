"""What an import's page shows: its figures, and its lines a page at a time."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest

from games.admin.layout import layout_html
from games.importing import jobs, lines
from games.importing.lines import Outcome
from games.models import Deal
from games.models.deal import name_of_game
from games.models.deal_import import DealImport, ImportLine

_LINES_A_PAGE = 50
_REMARKS = {
    "changes": ("With changes", Q(facts__has_key="changes")),
    "kept": ("Partly refused", Q(facts__has_key="kept")),
    "refused": ("Date refused", ~Q(refusal="")),
}
_TONES: dict[str, str] = {
    Outcome.ADDED: "good",
    Outcome.UNKNOWN: "warn",
    Outcome.UNWINNABLE: "bad",
    Outcome.ERROR: "bad",
}


def _progress(batch: DealImport, counts: dict[str, int]) -> dict[str, Any]:
    total = sum(counts.values()) - counts.get(Outcome.ERROR, 0)
    return {
        "is_stalled": jobs.is_stalled(batch),
        "done": total - batch.lines.filter(is_settled=False).count(),
        "total": total,
        "summary": lines.summary(counts),
    }


def report(request: HttpRequest, batch: DealImport) -> dict[str, Any]:
    counts = jobs.counts(batch)
    views = _views(batch, counts)
    shown = request.GET.get("show", "")
    chosen = next((view for view in views if view["key"] == shown), views[0])
    page = Paginator(batch.lines.filter(chosen["lines"]).order_by("pk"), _LINES_A_PAGE)
    found = page.get_page(request.GET.get("page"))
    return {
        "progress": _progress(batch, counts),
        "views": views,
        "shown": chosen["key"],
        "page": found,
        "rows": [_row(line) for line in found],
        "asides": batch.lines.filter(outcome=lines.PASSED_OVER).order_by("pk"),
        "sample": _sample(request, batch),
    }


def _views(batch: DealImport, counts: dict[str, int]) -> list[dict[str, Any]]:
    choices = [
        ("", "All lines", sum(counts.values()), ~Q(outcome=lines.PASSED_OVER)),
        *((key, label, counts.get(key), Q(outcome=key)) for key, label in Outcome.choices),
        *((key, label, batch.lines.filter(q).count(), q) for key, (label, q) in _REMARKS.items()),
    ]
    return [
        {"key": key, "label": label, "count": count, "lines": q}
        for key, label, count, q in choices
        if count or not key
    ]


def _row(line: ImportLine) -> dict[str, Any]:
    game = line.facts.get("game")
    name = name_of_game(game)
    return {"line": line, "game": name or "", "tone": _TONES.get(line.outcome, "")}


def _sample(request: HttpRequest, batch: DealImport) -> dict[str, Any] | None:
    """The chosen deal, or the first, as cards. Only the importer, who has the file, is shown it."""
    if batch.state != DealImport.State.PREVIEW or batch.importer_id != request.user.pk:
        return None
    deals, asked = batch.lines.filter(is_settled=False).order_by("pk"), request.GET.get("draw", "")
    is_chosen = asked.isdecimal() and len(asked) < 18
    line = (deals.filter(pk=asked).first() if is_chosen else None) or deals.first()
    if line is None:
        return None
    deal = Deal(game=line.facts["game"], deck=line.facts["deck"])
    return {
        "line": line,
        "number": line.number,
        "game": name_of_game(deal.game),
        "cards": layout_html(deal),
    }
