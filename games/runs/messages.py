"""The frames of a run's socket. `docs/programmers/sockets.md` describes them."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from games.hints.advice import Advice
from games.models import Run
from games.runs.referee import Referee

LONGEST_FRAME = 1024

Reply = dict[str, Any]


class _Request(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class MoveRequest(_Request):
    type: Literal["move"]
    seq: int = Field(ge=1, lt=2**53)
    move: str
    epoch: int | None = None


class SyncRequest(_Request):
    type: Literal["sync"]


class GiveUpRequest(_Request):
    type: Literal["give_up"]


class HintRequest(_Request):
    type: Literal["hint"]
    language: str | None = None


class Nonsense(_Request):
    reason: str


Request = MoveRequest | SyncRequest | GiveUpRequest | HintRequest
_requests: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def read_frame(text: str | None) -> Request | Nonsense:
    if text is None:
        return Nonsense(reason="Send text frames, not binary ones.")
    if len(text) > LONGEST_FRAME:
        return Nonsense(reason=f"A frame holds at most {LONGEST_FRAME} characters.")
    try:
        return _requests.validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"].startswith("union_tag"):
            return Nonsense(reason='"type" must be move, hint, sync or give_up.')
        field = "".join(f'"{name}": ' for name in fault["loc"][1:])
        return Nonsense(reason=f"{field}{fault['msg']}.")


def state(referee: Referee, epoch: int, now: float) -> Reply:
    return {
        "type": "state",
        "seq": referee.seq,
        "epoch": epoch,
        "status": referee.ending.status if referee.ending else Run.Status.PLAYING,
        "ms": referee.clock(now),
        "assisted": referee.assisted,
        "line": [str(move) for move in referee.history.line],
        "seen": _faces(referee, sorted(referee.history.seen)),
        "piles": referee.history.position.visible_piles(),
    }


def ack(referee: Referee, seq: int, shown: list[int]) -> Reply:
    return {"type": "ack", "seq": seq, "shown": _faces(referee, shown)}


def reject(seq: int, reason: str) -> Reply:
    return {"type": "reject", "seq": seq, "reason": reason}


def won(referee: Referee, rank: int | None, unranked: str | None) -> Reply:
    assert referee.ending is not None
    return {
        "type": "won",
        "ms": referee.ending.ms,
        "moves": referee.ending.moves,
        "rank": rank,
        "unranked": unranked,
        "line": [str(move) for move in referee.history.line],
        "shown": _faces(referee, referee.shown_by_finish),
    }


def hint(advice: Advice, seq: int) -> Reply:
    return {"type": "hint", "seq": seq, **advice._asdict()}


def error(reason: str) -> Reply:
    return {"type": "error", "reason": reason}


def _faces(referee: Referee, places: Iterable[int]) -> list[dict[str, Any]]:
    deck = referee.history.position.deck
    return [{"at": at, "card": deck[at]} for at in places]
