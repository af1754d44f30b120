from datetime import timedelta
from typing import Literal

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Field, Schema

from accounts import limits
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.models.puzzle import Rush
from games.puzzles import rush as rushes
from games.puzzles import rush_board, solutions
from games.puzzles.schemas import MoveText, PuzzleQuestion, Solution, not_ready
from games.ratings.api import offered_or_404
from games.tactics.puzzle import Puzzle

router = Router(tags=["puzzles"])


class MissedPuzzle(PuzzleQuestion):
    played: str
    solution: Solution


class RushState(Schema):
    id: str
    game: str
    ending: Literal["time", "misses", "early"] | None = Field(
        description="Null while it runs. `early` if it was given up, or no puzzle was left."
    )
    ms_left: int
    score: int
    misses: int
    best_before: int = Field(description="The caller's best score when it started.")
    number: int = Field(description="Of the puzzle to answer, from 1.")
    # It has no id, with which the stream would give its solution away.
    puzzle: PuzzleQuestion | None
    missed: list[MissedPuzzle] = Field(description="Empty until it has ended.")


class RushAnswer(Schema):
    number: int = Field(ge=1, le=10**6)
    move: MoveText


class RushJudged(Schema):
    verdict: rushes.Outcome = Field(description="`idle` and `late` change nothing.")
    rush: RushState


class RushEntry(Schema):
    rank: int
    name: str
    score: int


class RushBoard(Schema):
    total: int
    entries: list[RushEntry]
    me: RushEntry | None


@router.post(
    "/puzzles/{game}/rush", response={200: RushState, 404: Problem, 425: Problem, 429: Problem}
)
def start_rush(request: HttpRequest, response: HttpResponse, game: str) -> object:
    """Starts the clock. While the caller has a rush running, gives that one. Makes a guest."""
    if not rushes.is_open(offered_or_404(game)):
        return not_ready(response, _("This game has too few puzzles for a rush yet."))
    player = player_or_new_guest(request)
    limits.spend("rushes", player.pk)
    return _describe(rushes.start(player=player, game=game))


@router.get("/rushes/{id}", response={200: RushState, 404: Problem})
def read_rush(request: HttpRequest, id: str) -> RushState:
    """The caller's latest rush. An earlier one is not kept."""
    return _describe(_own_or_404(request, id))


@router.post("/rushes/{id}/answers", response={200: RushJudged, 400: Problem, 404: Problem})
def answer_in_rush(request: HttpRequest, id: str, body: RushAnswer) -> RushJudged:
    """Judges a move, and gives the next puzzle. Only the first answer to a number counts."""
    rush, verdict = rushes.answer(rush=_own_or_404(request, id), **body.model_dump())
    return RushJudged(verdict=verdict, rush=_describe(rush))


@router.delete("/rushes/{id}", response={200: RushState, 404: Problem})
def end_rush(request: HttpRequest, id: str) -> RushState:
    """Ends it early. Its score stands."""
    rush = _own_or_404(request, id)
    rushes.give_up(rush)
    return _describe(rush)


@router.get("/puzzles/{game}/rush/board", response={200: RushBoard, 404: Problem})
def read_rush_board(request: HttpRequest, game: str) -> rush_board.Board:
    """The best rush of each of the first 50 players."""
    return rush_board.read(offered_or_404(game), current_player(request))


def _own_or_404(request: HttpRequest, key: str) -> Rush:
    rush = rushes.latest(current_player(request))
    if rush is None or rush.key != key:
        raise Http404(_("There is no such rush."))
    return rush


def _describe(rush: Rush) -> RushState:
    now = timezone.now()
    facts = {"id": rush.key, "game": rush.game, "score": rush.score, "misses": rush.misses}
    facts |= {"best_before": rush.best_before, "number": len(rush.answers) + 1}
    if rush.current and rushes.is_running(rush, now):
        facts |= {"ending": None, "ms_left": (rush.ends_at - now) // timedelta(milliseconds=1)}
        facts |= {"puzzle": solutions.question(Puzzle.from_json(rush.current.content))}
        return RushState.model_validate(facts | {"missed": []})
    ending = "misses" if rush.misses >= rushes.MOST_MISSES else "time" if rush.current else "early"
    puzzles = [(Puzzle.from_json(stored.content), move) for stored, move in rushes.missed(rush)]
    missed = [
        solutions.question(puzzle) | {"played": move, "solution": solutions.solution(puzzle)}
        for puzzle, move in puzzles
    ]
    return RushState.model_validate(
        facts | {"ending": ending, "ms_left": 0, "puzzle": None, "missed": missed}
    )
