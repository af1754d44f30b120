from typing import Literal

from channels.db import database_sync_to_async
from django.http import HttpRequest, HttpResponse
from ninja import Field, Schema
from ninja.errors import HttpError

from accounts.players import player_or_new_guest
from accounts.security import Problem, Router
from games.common import languages
from games.freeplay import deals as free_deals
from games.freeplay.api import LONGEST_LINE, Id, public_deal_or_404
from games.hints import advice, coach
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
    reason: str = Field(description="One sentence, in the caller's language.")
    cards: list[int] = Field(description="The places in the deck that `reason` names.")


class CoachQuestion(Schema):
    deal: Id = Field(description="A deal of free play.")
    moves: list[str] = Field(max_length=LONGEST_LINE)


class CoachAnswer(Schema):
    verdict: Literal["won", "lost", "unknown"]
    back_to: int | None = Field(description="If lost: so many of the moves leave a proved win.")
    mistake: str | None = Field(description="The move after those, if it is proved to lose.")
    reason: str | None = Field(description="Why it loses, if that can be told.")
    cards: list[int] = Field(description="The places in the deck that `reason` names.")


@router.post("/hints", response={200: Answer, 400: Problem, 403: Problem, 404: Problem})
async def hint(request: HttpRequest, response: HttpResponse, body: Question) -> Answer:
    """A hint outside a ranked run, within 3 s. A ranked run asks on its socket."""
    player_id, deal, line = await database_sync_to_async(_read)(request, body)
    language = response["Content-Language"] = languages.of_request(request)
    found = await advice.advise(player_id=player_id, deal=deal, line=line, language=language)
    return Answer(**found._asdict())


@router.post("/coach", response={200: CoachAnswer, 400: Problem, 404: Problem, 429: Problem})
async def ask_coach(
    request: HttpRequest, response: HttpResponse, body: CoachQuestion
) -> CoachAnswer:
    """Whether a game of free play can still be won, within 3 s. It gives no move away."""
    question = Question(deal=body.deal, moves=body.moves)
    player_id, deal, line = await database_sync_to_async(_read)(request, question)
    language = response["Content-Language"] = languages.of_request(request)
    found = await coach.check(player_id=player_id, deal=deal, line=line, language=language)
    return CoachAnswer(**found._asdict())


def _read(request: HttpRequest, question: Question) -> tuple[int, ProvedDeal, list[str]]:
    if question.deal:
        deal = public_deal_or_404(question.deal)
    elif question.run:
        deal = ended_run_or_error(request, question.run).deal
    else:
        raise HttpError(400, 'Name a "deal" or a "run".')
    _, line = free_deals.replay(deal, question.moves)
    return player_or_new_guest(request).pk, deal, line
