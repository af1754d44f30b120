from channels.db import database_sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Field, Schema, Status

from accounts import limits
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.duels import stock, view, waiting
from games.duels.view import DuelView
from games.models.duel import Side, Ticket
from games.ratings.api import offered_or_404

router = Router(tags=["duels"])

_RETRY_SECONDS = 3


class Wish(Schema):
    game: str


class Withdrawal(Schema):
    duel: DuelView | None = Field(description="The caller's open duel, if it was too late.")


@router.post("/duels", response={200: DuelView, 404: Problem, 425: Problem, 429: Problem})
async def find_duel(
    request: HttpRequest, response: HttpResponse, body: Wish
) -> DuelView | Status[Problem]:
    """A new duel within 5 s, or the caller's open one in any variant. Makes a guest if need be."""
    found = await database_sync_to_async(_ask)(request, offered_or_404(body.game))
    side = await waiting.wait_for_rival(found) if isinstance(found, int) else found
    if side is None:
        response["Retry-After"] = _RETRY_SECONDS
        reason = _("A fresh deal is being proved. It usually takes under a minute.")
        return Status(425, Problem(detail=reason))
    return view.describe(side)


def _ask(request: HttpRequest, game: str) -> Side | int | None:
    """The caller's open duel, or their id once they have a ticket. None if there is no deal."""
    player = current_player(request)
    if player and (side := view.open_side(player)):
        return side
    if not stock.of(game).exists():
        return None
    player = player or player_or_new_guest(request)
    limits.spend("duels", player.pk)
    limits.spend("duel deals", limits.address_of(request))
    # A second tab shares the first one's ticket, and so its duel.
    Ticket.objects.bulk_create(
        [Ticket(player=player, game=game)],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["game", "asked_at"],
    )
    return player.pk


@router.delete("/me/duel-ticket", response=Withdrawal)
def stop_waiting(request: HttpRequest) -> Withdrawal:
    """Stops waiting for a rival. The request that waits is then answered with 425."""
    player = current_player(request)
    Ticket.objects.filter(player=player).delete()
    side = view.open_side(player) if player else None
    return Withdrawal(duel=view.describe(side) if side else None)


@router.get("/duels/{id}", response={200: DuelView, 404: Problem})
def read_duel(request: HttpRequest, id: str) -> DuelView:
    """A duel of the caller's, as it stands for them."""
    side = view.own_side(current_player(request), id)
    if side is None:
        raise Http404(_("You have no such duel."))
    return view.describe(side)
