from typing import Literal

from channels.db import database_sync_to_async
from django.http import HttpRequest
from ninja import Field, Schema
from ninja.errors import HttpError

from accounts.players import player_or_new_guest
from accounts.security import Problem, Router
from games.freeplay import deals as free_deals
from games.freeplay.api import LONGEST_LINE, Id, public_deal_or_404
from games.hints import advice
from games.models import ProvedDeal
from games.runs.access import ended_run_or_error

router = Router(tags=["hints"])


class Question(Schema):
    deal: Id | None = Field(default=None, description="A deal of free play.")
    run: str | None = Field(default=None, description="Or an ended run, to practise its deal.")
    moves: list[str] = Field(max_length=LONGEST_LINE)


class Answer(Schema):
    verdict: Literal["won", "lost", "unknown"]
    move: str | None = Field(description="Keeps the win; only a guess if the verdict is unknown.")
    back_to: int | None = Field(description="If lost: so many of the moves leave a proved win.")


@router.post("/hints", response={200: Answer, 400: Problem, 403: Problem, 404: Problem})
async def hint(request: HttpRequest, body: Question) -> Answer:
    """A hint outside a ranked run, within 3 s. A ranked run asks on its socket."""
    player_id, deal, line = await database_sync_to_async(_read)(request, body)
    found = await advice.advise(player_id=player_id, deal=deal, line=line)
    return Answer(**found._asdict())


def _read(request: HttpRequest, question: Question) -> tuple[int, ProvedDeal, list[str]]:
    if question.deal:
        deal = public_deal_or_404(question.deal)
    elif question.run:
        deal = ended_run_or_error(request, question.run).deal
    else:
        raise HttpError(400, 'Name a "deal" or a "run".')
    _, line = free_deals.replay(deal, question.moves)
    return player_or_new_guest(request).pk, deal, line
