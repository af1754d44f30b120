import datetime
from typing import Literal

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.errors import HttpError

from accounts import limits
from accounts.models import Player
from accounts.players import current_player
from accounts.security import Problem, Router
from games.puzzles import mistakes, solutions
from games.puzzles.schemas import Attempt, PuzzleQuestion, Solution
from games.ratings.api import offered_or_404
from games.tactics.puzzle import Puzzle

router = Router(tags=["puzzles"])


class OwnPuzzle(PuzzleQuestion):
    id: str


class DueMistake(Schema):
    puzzle: OwnPuzzle | None
    comes_back_at: datetime.datetime | None = Field(description="When a missed one is due again.")


class MistakeSource(Schema):
    kind: Literal["daily", "race", "duel", "round", "free"]
    id: str = Field(description="Of the run or the free game.")
    date: datetime.date
    played: str = Field(description="The move that lost it.")


class MistakeJudged(Schema):
    """An `idle` move is no try, and is answered with its verdict alone."""

    verdict: solutions.Verdict
    solution: Solution | None = None
    source: MistakeSource | None = None
    next: DueMistake | None = None


@router.get("/puzzles/{game}/mistakes/next", response={200: DueMistake, 404: Problem})
def next_mistake(request: HttpRequest, game: str) -> dict[str, object]:
    """A position in which the caller threw a win away, and which they have yet to solve."""
    return _next(current_player(request), offered_or_404(game))


@router.post(
    "/mistakes/{id}/tries",
    response={200: MistakeJudged, 400: Problem, 403: Problem, 404: Problem, 429: Problem},
)
def try_mistake(request: HttpRequest, id: str, body: Attempt) -> dict[str, object]:
    """Judges a move, unrated. After a miss the position rests, and then comes back."""
    player = current_player(request)
    mistake = mistakes.of_player(player).filter(key=id).first() if player and id.isalnum() else None
    if mistake is None:
        raise Http404(_("There is no such puzzle."))
    if not mistakes.is_open(mistake):
        raise HttpError(403, _("Finish or give up this deal first."))
    limits.spend("puzzle tries", mistake.player_id)
    puzzle = Puzzle.from_json(mistake.content)
    _move, verdict = solutions.judge(puzzle, body.move)
    if verdict == "idle":
        return {"verdict": verdict}
    mistakes.count_try(mistake, is_solved=verdict == "right")
    return {
        "verdict": verdict,
        "solution": mistakes.solution(mistake, puzzle),
        "source": mistakes.source(mistake),
        "next": _next(player, mistake.game),
    }


def _next(player: Player | None, game: str) -> dict[str, object]:
    due = mistakes.next_due(player, game)
    puzzle = solutions.question(Puzzle.from_json(due.content)) | {"id": due.key} if due else None
    return {"puzzle": puzzle, "comes_back_at": mistakes.comes_back_at(player, game)}
