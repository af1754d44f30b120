"""What the puzzles' routes have in common. A card is its place in the deck, from 0."""

from typing import Annotated

from django.http import HttpResponse
from ninja import Field, Schema, Status

from accounts.security import Problem

_RETRY_SECONDS = 5

MoveText = Annotated[str, Field(max_length=16)]


class PuzzleQuestion(Schema):
    """A position. Every card may be read, also those that lie face down."""

    game: str
    deck: str
    piles: dict[str, list[int]] = Field(description="Each from its buried card to its top.")
    face_down: list[int]
    redeals: int


class Sequel(Schema):
    line: list[str] = Field(description="The start of the win, or the best try after a loss.")
    reason: str = Field(description="Empty for a loss that has no short proof.")
    cards: list[int] = Field(description="Those that the reason rests on.")


class Solution(Schema):
    """Every legal move is in one of the three."""

    wins: dict[str, Sequel]
    idle: list[str] = Field(description="They keep the win, but change nothing.")
    losses: dict[str, Sequel]


class Attempt(Schema):
    move: MoveText | None = Field(description="Null asks for the answer, and counts as a miss.")


def not_ready(response: HttpResponse, reason: str) -> Status[Problem]:
    """The answer while the worker has yet to mine enough."""
    response["Retry-After"] = _RETRY_SECONDS
    return Status(425, Problem(detail=reason))
