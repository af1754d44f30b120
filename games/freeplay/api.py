from typing import Annotated, Literal

from django.conf import settings
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.errors import HttpError

from accounts import limits
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.engine.numbers import LAST_NUMBER
from games.freeplay import deals, results, statistics
from games.freeplay.statistics import Totals
from games.models import ProvedDeal

router = Router(tags=["free play"])

LONGEST_LINE = 4000
LONGEST_LOG = 1500
KEY = "[0-9a-f]{32}"
Id = Annotated[int, Field(ge=1, lt=2**63)]
Ms = Annotated[int, Field(ge=0, lt=2**40)]


class PublicDeal(Schema):
    id: int
    game: str
    rules_digest: str = Field(description="Differs between deals if the rules have changed.")
    deck: str
    grade: int
    par: int
    number: int | None = Field(description="Its Microsoft number, if it was asked for by one.")


class DealsWanted(Schema):
    wanted: list[Annotated[int, Field(ge=0, le=10)]] = Field(
        min_length=5, max_length=5, description="How many deals of each grade, from 1 to 5."
    )
    without: list[Id] = Field(default=[], max_length=500, description="Deals not to send again.")


class NumberedDeal(Schema):
    verdict: Literal["won", "lost", "unknown"]
    deal: PublicDeal | None


class EndedGame(Schema):
    key: str = Field(pattern=f"^{KEY}$", description="Random; a repeat is counted once.")
    deal: Id
    moves: list[str] = Field(max_length=LONGEST_LINE)
    ms: Ms
    assisted: bool = False
    coached: bool = Field(
        default=False, description="The coach was on, so its time is not counted."
    )
    steps: list[str] = Field(
        default=[],
        max_length=LONGEST_LOG,
        description="For replay and analysis: every move, `undo` and `restart` on the way.",
    )
    times: list[Ms] = Field(default=[], max_length=LONGEST_LOG, description="The clock at each.")


class Counted(Schema):
    is_won: bool
    moves: int
    statistics: dict[str, Totals] = Field(description="As `me/statistics`, with this game.")


def public_deal_or_404(deal_id: int) -> ProvedDeal:
    if deal := deals.public_deal(deal_id):
        return deal
    raise Http404(_("There is no such deal."))


@router.post("/free/{game}/deals", response={200: list[PublicDeal], 404: Problem})
def hand_out_deals(request: HttpRequest, game: str, body: DealsWanted) -> list[ProvedDeal]:
    """Proved deals for free play. There may be fewer than wanted. None is ever a daily."""
    if game not in settings.GAMES:
        raise Http404("This site has no such game.")
    wanted = dict(zip(deals.GRADES, body.wanted, strict=True))
    return deals.hand_out(game=game, wanted=wanted, without=body.without)


@router.get("/deals/{id}", response={200: PublicDeal, 404: Problem})
def shared_deal(request: HttpRequest, id: int) -> ProvedDeal:
    """A deal of free play, as a shared link names it."""
    return public_deal_or_404(id)


@router.post("/microsoft-deals/{number}", response={200: NumberedDeal, 404: Problem, 503: Problem})
async def numbered_deal(request: HttpRequest, number: int) -> dict[str, object]:
    """A FreeCell deal by its Microsoft number. It is solved first, and sent only if winnable."""
    if deals.NUMBERED_GAME not in settings.GAMES or not 1 <= number <= LAST_NUMBER:
        raise Http404(_("Deal numbers run from 1 to %(last)d.") % {"last": LAST_NUMBER})
    deal = await deals.numbered_deal(number, limits.address_of(request))
    if deal is None:
        raise HttpError(503, _("The solver is busy. Try again in a moment."))
    return {"verdict": deal.verdict, "deal": deal.proved}


@router.post("/me/games", response={200: Counted, 400: Problem, 404: Problem})
def count_game(request: HttpRequest, body: EndedGame) -> Counted:
    """Replays a game of free play, won or abandoned, and adds it to the statistics."""
    deal = public_deal_or_404(body.deal)
    player = player_or_new_guest(request)
    game = results.record(player=player, deal=deal, **body.model_dump(exclude={"deal"}))
    return Counted(is_won=game.is_won, moves=game.moves, statistics=statistics.totals(player))


@router.get("/me/statistics", response=dict[str, Totals])
def own_statistics(request: HttpRequest) -> dict[str, Totals]:
    """The caller's record by variant, from free play and dailies. Times are of won games."""
    player = current_player(request)
    return statistics.totals(player) if player else {}
