"""The review queue, the list of all runs, and a run's own page."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.core.exceptions import ValidationError
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse

from accounts.admin_lists import few
from accounts.players import current_player
from games.admin.pages import actor, showing_refusals
from games.common import audit_log
from games.copies import judging, shown
from games.curation import seen_deals
from games.duels import stock
from games.models import Run
from games.models.report import LONGEST_NOTE, QueuedRun, Report
from games.moderation import rulings
from games.moderation.admin import deciding
from games.moderation.admin.chart import chart
from games.moderation.admin.run_list import RunList, VariantFilter, badge_of, time_of
from games.moderation.rulings import Action
from games.replays import recordings
from games.runs import fair_play, pace, ranking

# A held run keeps its player off the board while it waits.
_URGENT_FIRST = (Case(When(review=Run.Review.HELD, then=0), default=1).asc(), "-pk")
_MOST_SHOWN, _MOST_QUEUED = 50, 10_000
_DONE = {
    Action.RESTORE: "Restored {}.",
    Action.HIDE: "Hid {}.",
    Action.ACQUIT: "Cleared {} of copying.",
}


def _waiting() -> list[int]:
    """As a list, since PostgreSQL would join every run to its deal before it asked a subquery."""
    return list(
        rulings.queue().order_by(*_URGENT_FIRST).values_list("pk", flat=True)[:_MOST_QUEUED]
    )


def _next_in_queue(run: Run) -> int | None:
    """The next run in the queue, or the first after the last, so that a run can be skipped."""
    waiting = _waiting()
    at = waiting.index(run.pk) if run.pk in waiting else -1
    return next((pk for pk in waiting[at + 1 :] + waiting if pk != run.pk), None)


def _original(run: Run, evidence: judging.Evidence | None) -> Run | None:
    """The run whose line this one seems to follow."""
    if evidence:
        return Run.objects.filter(pk=evidence.run).first() if evidence.run else None
    if fair_play.Sign.COPIED in run.signs.split():
        return fair_play.originals(run).order_by("finished_at").first()
    return None


class ReasonedActionForm(ActionForm):
    reason = forms.CharField(max_length=LONGEST_NOTE, required=False)


class RunActions(RunList):
    action_form = ReasonedActionForm
    actions = ["restore", "hide", "acquit"]

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_run")

    @admin.action(description="Restore, or keep ranked", permissions=["rule"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Run]) -> None:
        self._review_all(request, chosen, Action.RESTORE)

    @admin.action(description="Hide", permissions=["rule"])
    def hide(self, request: HttpRequest, chosen: QuerySet[Run]) -> None:
        self._review_all(request, chosen, Action.HIDE)

    @admin.action(description="Not a copy", permissions=["rule"])
    def acquit(self, request: HttpRequest, chosen: QuerySet[Run]) -> None:
        self._review_all(request, chosen, Action.ACQUIT)

    def _review_all(self, request: HttpRequest, chosen: QuerySet[Run], action: Action) -> None:
        form = deciding.DecisionForm({"action": action, "reason": request.POST.get("reason")})
        done: Counter[str] = Counter()
        ids, refusals = [], set()
        with showing_refusals(request):
            ids = few(chosen.values_list("pk", flat=True), "runs")
        for pk in ids:
            if run := Run.objects.filter(pk=pk).first():
                try:
                    ruling = deciding.decide(request, run.player, run, form)
                    done["Let {} stand." if ruling.lets_stand else _DONE[action]] += 1
                except ValidationError as error:
                    refusals.add(error.messages[0])
        for text, count in done.items():
            messages.success(request, text.format(f"{count} run{'s' * (count > 1)}"))
        for refusal in sorted(refusals):
            messages.error(request, f"Not done for every run: {refusal}" if done else refusal)


@admin.register(QueuedRun)
class QueueAdmin(RunActions):
    title = "Runs to review"
    when_empty = "No run is waiting for a moderator."
    list_display = ["name", "contest", "time", "state", "reasons"]
    list_filter = [VariantFilter]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return super().get_queryset(request).filter(pk__in=_waiting())

    def get_ordering(self, request: HttpRequest) -> Any:
        return _URGENT_FIRST

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        return redirect("admin:games_run_change", object_id)


@admin.register(Run)
class RunAdmin(RunActions):
    title = "Runs"

    def get_urls(self) -> list[URLPattern]:
        watch = self.admin_site.admin_view(self.watch_view)
        return [path("<object_id>/watch/", watch, name="games_run_watch"), *super().get_urls()]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """Shows times and no moves, so that it spoils no deal."""
        run: Run = self.find(request, object_id)
        if request.method == "POST" and deciding.answer(request, run.player, run):
            return redirect(request.path)
        reports = run.reports.filter(about=Report.About.RUN).select_related("reporter")
        evidence = judging.evidence_of(run)
        return self.page(
            request,
            "run.html",
            title=f"{run.player.name} · {run.contest_name}",
            run=run,
            time=time_of(run),
            badge=badge_of(run),
            rank=ranking.current().rank_of(run.pk),
            why_unranked=ranking.why_unranked(run.pk),
            signs=fair_play.labels(run),
            evidence=evidence,
            original=_original(run, evidence),
            has_open_reports=reports.filter(is_open=True).exists(),
            run_reports=reports.order_by("-pk")[:_MOST_SHOWN],
            chart=chart(list(pace.classify_steps(run))) if run.seq else None,
            next_run=_next_in_queue(run),
            **deciding.player_panel(request, run.player, run),
        )

    def watch_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """Shows the replay. It asks first while the daily is open, as watching costs a rank."""
        run: Run = self.find(request, object_id)
        moderator, back = actor(request), reverse("admin:games_run_change", args=[run.pk])
        if run.duel_id and run.is_over:
            stock.retire(run.deal.pk)  # no duel gets a deal that someone else has watched
        if not run.is_over or seen_deals.is_being_raced(run.deal):
            messages.error(
                request, "It can be watched when the run, and its race, duel or round, is over."
            )
            return redirect(back)
        # The browser may play as a guest while its owner is signed in here.
        viewers = {moderator, current_player(request) or moderator}
        spoilt = [each for each in viewers if seen_deals.costs_a_rank(player=each, deal=run.deal)]
        if spoilt and request.method != "POST":
            return self.page(request, "spoiler.html", title="See the cards?", run=run)
        for player in spoilt:
            seen_deals.note(player=player, deal_ids=[run.deal.pk])
        if request.method == "POST":
            return redirect(request.path)
        audit_log.record(by=moderator, subject=run, text=audit_log.WATCHED)
        shown.note_replay(run)
        title = f"{run.player.name} · {run.contest_name}"
        recording = recordings.of_run(run).for_viewer(title=title, back=back)
        return render(request, "replays/viewer.html", {"recording": recording})
