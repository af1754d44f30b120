from django.conf import settings
from django.http import Http404, HttpRequest
from ninja import Field, Query, Schema

from accounts.players import current_player
from accounts.security import Problem, Router
from games.ratings import history, ladder

router = Router(tags=["duels"])


class OwnRating(Schema):
    game: str
    rating: int = Field(validation_alias="value")
    is_provisional: bool
    duels: int = Field(description="How many have ended, leaving out those that are held.")


class OwnRatings(Schema):
    games: list[OwnRating]


class LadderEntry(Schema):
    rank: int
    name: str
    rating: int
    duels: int


class Ladder(Schema):
    total: int
    entries: list[LadderEntry]
    me: LadderEntry | None


class LadderPage(Schema):
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=50, ge=1, le=100)


def offered_or_404(game: str) -> str:
    if game not in settings.GAMES:
        raise Http404(f"This site has no game called {game[:32]!r}.")
    return game


@router.get("/me/ratings", response=OwnRatings)
def own_ratings(request: HttpRequest) -> dict[str, object]:
    """The caller's rating in each variant on offer."""
    return {"games": history.of_player(current_player(request))}


@router.get("/ratings/{game}", response={200: Ladder, 404: Problem})
def read_ladder(request: HttpRequest, game: str, page: Query[LadderPage]) -> ladder.Ladder:
    """The established players who have duelled in the last 30 days, the highest first."""
    return ladder.read(offered_or_404(game), current_player(request), **page.model_dump())
