import datetime
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from ninja import Field, Schema

from accounts import limits
from accounts.models import Player
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.models.puzzle import StoredPuzzle
from games.puzzles import mistakes_api, of_the_day, rush_api, solutions, stock, stream, tries
from games.puzzles.schemas import Attempt, PuzzleQuestion, Solution, not_ready
from games.ratings.api import offered_or_404
from games.tactics.puzzle import Puzzle

router = Router(tags=["puzzles"])
router.add_router("", rush_api.router)
router.add_router("", mistakes_api.router)


class PuzzleRating(Schema):
    game: str
    rating: int = Field(validation_alias="value")
    is_provisional: bool
    tries: int = Field(description="The rated ones.")
    solved: int
    best_rush: int


class PuzzleGames(Schema):
    games: list[PuzzleRating]


class RatedPuzzle(PuzzleQuestion):
    id: str
    is_rated: bool = Field(description="False if the caller has tried it before.")


class Turn(Schema):
    puzzle: RatedPuzzle
    me: PuzzleRating


class RatedAttempt(Attempt):
    puzzle: str = Field(max_length=16, pattern="^[0-9a-z]+$")


class FirstTry(Schema):
    move: str = Field(description="Empty if the answer was asked for.")
    is_solved: bool
    change: int | None = Field(description="To the caller's rating. Null if it was in a rush.")


class Judged(Schema):
    """An `idle` move is no try, and is answered with its verdict alone."""

    verdict: solutions.Verdict
    solution: Solution | None = None
    counted: FirstTry | None = Field(default=None, description="This try, or an earlier one.")
    puzzle_rating: int | None = None
    next: Turn | None = None


class OfflinePuzzle(PuzzleQuestion):
    id: str
    solution: Solution


@router.get("/puzzles", response=PuzzleGames)
def games_with_puzzles(request: HttpRequest) -> dict[str, object]:
    """The variants that have puzzles, each with how the caller stands in it."""
    player = current_player(request)
    return {"games": [tries.record_of(player, game) for game in stock.games_on_offer()]}


@router.post("/puzzles/{game}/next", response={200: Turn, 404: Problem, 425: Problem})
def next_puzzle(request: HttpRequest, response: HttpResponse, game: str) -> object:
    """The caller's next puzzle, which stays the same until it is tried. Makes no guest."""
    turn = _next(current_player(request), offered_or_404(game))
    return turn or not_ready(response, _("This game has no puzzles yet."))


@router.post(
    "/puzzles/{game}/tries", response={200: Judged, 400: Problem, 404: Problem, 429: Problem}
)
def try_puzzle(request: HttpRequest, game: str, body: RatedAttempt) -> dict[str, object]:
    """Judges a move. Only a player's first try at a puzzle is rated. Makes a guest."""
    stored = stock.rated(offered_or_404(game)).filter(key=body.puzzle).first()
    if stored is None:
        raise Http404(_("There is no such puzzle."))
    puzzle = Puzzle.from_json(stored.content)
    move, verdict = solutions.judge(puzzle, body.move)
    if verdict == "idle":
        return {"verdict": verdict}
    player = player_or_new_guest(request)
    limits.spend("puzzle tries", player.pk)
    counted = tries.count(player=player, puzzle=stored, move=move, is_solved=verdict == "right")
    return {
        "verdict": verdict,
        "solution": solutions.solution(puzzle),
        "counted": counted,
        "puzzle_rating": round(stored.rating),
        "next": _next(player, game, after=stored),
    }


@router.get("/puzzles/{game}/offline", response={200: list[OfflinePuzzle], 404: Problem})
def offline_puzzles(request: HttpRequest, game: str) -> list[dict[str, Any]]:
    """Puzzles with their solutions, the easiest first. None of them is ever rated."""
    keys = stock.offline(offered_or_404(game)).order_by("rating").values_list("key", flat=True)
    return [_with_solution(key, get_language()) for key in keys[: stock.OFFLINE]]


@router.get("/day-puzzles/{date}", response={200: Turn, 404: Problem})
def puzzle_of_the_day(request: HttpRequest, date: datetime.date) -> dict[str, object]:
    """The same for everyone. It is tried as any other rated puzzle."""
    stored, player = day_puzzle_or_404(date), current_player(request)
    is_tried = player is not None and player.puzzle_tries.filter(puzzle=stored).exists()
    return _describe(player, stream.Turn(stored, is_rated=not is_tried))


def day_puzzle_or_404(date: datetime.date) -> StoredPuzzle:
    if puzzle := of_the_day.puzzle_of(date):
        return puzzle
    raise Http404(_("There is no such puzzle."))


def _next(
    player: Player | None, game: str, after: StoredPuzzle | None = None
) -> dict[str, object] | None:
    turn = stream.turn_of(player, game, after)
    return _describe(player, turn) if turn else None


def _describe(player: Player | None, turn: stream.Turn) -> dict[str, object]:
    question = solutions.question(Puzzle.from_json(turn.puzzle.content))
    return {
        "puzzle": question | {"id": turn.puzzle.key, "is_rated": turn.is_rated},
        "me": tries.record_of(player, turn.puzzle.game),
    }


@lru_cache(maxsize=stock.OFFLINE * len(settings.GAMES))
def _with_solution(key: str, language: str) -> dict[str, Any]:
    """Cached, since every browser asks for the same few, and each has dozens of sentences."""
    puzzle = Puzzle.from_json(StoredPuzzle.objects.get(key=key).content)
    return solutions.question(puzzle) | {"id": key, "solution": solutions.solution(puzzle)}
