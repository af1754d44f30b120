from collections.abc import Iterator
from typing import Literal

from django.http import Http404, HttpRequest
from django.utils import translation
from ninja import Field, Schema

from accounts import limits
from accounts.players import current_player
from accounts.security import Problem, Router
from games import reasons
from games.common import languages
from games.copies import shown
from games.engine import History
from games.models import Run
from games.models.analysis import Analysis
from games.replays import analysis_jobs
from games.replays.lookup import ended_game_or_error

router = Router(tags=["analysis"])


class Stretch(Schema):
    """Position 0 is the deal, and position n the one after step n of the recording."""

    first: int
    last: int
    verdict: Literal["won", "lost", "unknown"] = Field(description="Whether a win was left.")


class Mistake(Schema):
    step: int = Field(description="Counted from 1 among all steps, undos included.")
    number: int = Field(description="Its place in the line of moves that was then in force.")
    move: str
    better: str = Field(description="A move that would have kept the win.")
    line: list[str] = Field(description="A win that begins with `better`. It may be left empty.")
    regained_at: int | None = Field(description="The step that went back to a proved win.")
    reason: str | None = Field(default=None, description="Why it loses, if that can be told.")
    cards: list[int] = Field(default=[], description="The places in the deck that `reason` names.")


class Think(Schema):
    at: int = Field(description="The position that was looked at.")
    ms: int


class TimeSpent(Schema):
    won: int = Field(description="The ms spent in winnable positions.")
    lost: int
    unknown: int
    thinks: list[Think] = Field(description="The longest first.")


class AnalysisReport(Schema):
    stretches: list[Stretch]
    mistakes: list[Mistake] = Field(description="Each move proved to have thrown the win away.")
    way_on: list[str] = Field(
        description="A win from where the game was given up, if one is known."
    )
    progress: list[int] = Field(description="From 0 to 100, at each position.")
    time: TimeSpent | None = Field(description="Null if the game's steps were not timed.")
    moves: int = Field(description="The length of the final line.")
    taken_back: int
    par: int


class AnalysisJob(Schema):
    status: analysis_jobs.Status = Field(description="`unanswered` while no worker takes it up.")
    percent: int
    report: AnalysisReport | None


@router.post(
    "/analyses/{id}", response={200: AnalysisJob, 403: Problem, 404: Problem, 429: Problem}
)
def begin_analysis(request: HttpRequest, id: str, lines: bool = True) -> AnalysisJob:
    """Has an ended run, or a free game by its key, analysed once. Follow it with GET.

    With `lines=false` the report's wins are left out, and so do not count as shown.
    """
    game, player = ended_game_or_error(request, id), current_player(request)
    asker = player.pk if player else limits.address_of(request)
    return _describe(request, analysis_jobs.ask(game=game, asker=asker), lines)


@router.get("/analyses/{id}", response={200: AnalysisJob, 403: Problem, 404: Problem})
def follow_analysis(request: HttpRequest, id: str, lines: bool = True) -> AnalysisJob:
    """How far it has come, and then its report. A job that a worker dropped is queued again."""
    analysis = analysis_jobs.get(ended_game_or_error(request, id))
    if analysis is None:
        raise Http404("Nobody has asked for this analysis; POST begins it.")
    return _describe(request, analysis, lines)


def _describe(request: HttpRequest, analysis: Analysis, with_lines: bool) -> AnalysisJob:
    status = analysis_jobs.status_of(analysis)
    report = AnalysisReport(**analysis.report) if analysis.report else None
    if report:
        with translation.override(languages.of_request(request)):
            _add_reasons(report, analysis)
    if report and not with_lines:
        report.way_on = []
        for mistake in report.mistakes:
            mistake.line = []
    elif analysis.run and report:
        lines = _winning_lines(analysis.run, report)
        shown.note_lines(analysis.run.deal, shown.Source.ANALYSIS, lines)
    return AnalysisJob(status=status, percent=analysis.percent, report=report)


def _add_reasons(report: AnalysisReport, analysis: Analysis) -> None:
    """A report that an earlier release stored has none."""
    deck = analysis.game.deal.opening().deck
    for mistake, stored in zip(report.mistakes, (analysis.report or {})["mistakes"], strict=True):
        if why := stored.get("why"):
            mistake.reason = reasons.sentence(reasons.Reason(**why), deck)
            mistake.cards = why["cards"]


def _winning_lines(run: Run, report: AnalysisReport) -> Iterator[list[str]]:
    """The report's wins, each with the run's own moves before it."""
    wins = {mistake.step - 1: mistake.line for mistake in report.mistakes}
    wins[run.seq] = report.way_on
    history, steps = History(run.deal.opening()), run.steps()
    for done in range(run.seq + 1):
        if win := wins.get(done):
            yield [*map(str, history.line), *win]
        for step in steps[done : done + 1]:
            history.step(step.text)
