"""Describes a duel to one of its players."""

import datetime
from typing import Literal

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from accounts.models import Player
from games.duels import settling, starting
from games.models import Duel, Run
from games.models.duel import Side


class Rival(BaseModel):
    name: str = Field(description="For a hidden, banned or deleted player, words that say so.")
    kind: Duel.Kind
    rating: int = Field(description="When the run was played.")
    is_provisional: bool
    ms: int | None = Field(description="The time of their win, once the duel has ended.")


class DuelView(BaseModel):
    id: str
    game: str
    run: str
    socket: str = Field(description="The path of the run's WebSocket.")
    news: str = Field(description="The path of the WebSocket that tells of the rival's progress.")
    starts_at: datetime.datetime
    now: datetime.datetime
    rival: Rival
    status: Literal["playing", "ended"] = Field(description="It ends when its result is known.")
    result: Literal["won", "lost", "drawn"] | None
    run_status: Run.Status = Field(description="A player who has lost may still be playing.")
    ms: int | None = Field(description="The time of the caller's win.")
    is_held: bool = Field(description="The winning run is under review, and no rating changes.")
    rating_before: int
    rating_after: int | None


def with_details(sides: QuerySet[Side]) -> QuerySet[Side]:
    return settling.with_runs(sides).select_related("run__duel__deal")


def own_side(player: Player | None, key: str) -> Side | None:
    """The player's side of that duel. It is settled first if a signal or a deadline was missed."""
    sides = with_details(Side.objects.filter(run__duel__key=key, run__player=player))
    # Two rivals who have merged have both sides, and one that is rated.
    sides = sides.order_by(F("rating").asc(nulls_last=True))
    side, now = sides.first() if player and key.isalnum() else None, timezone.now()
    if side is None or side.duel.closed_at:
        return side
    if now >= side.duel.closes_at or settling.result_of(side, now) != side.result:
        settling.end_if_due(side.duel.pk)
        return sides.first()
    return side


def open_side(player: Player) -> Side | None:
    """The player's side of the duel that they have yet to finish, and can still win."""
    for key in starting.open_sides([player.pk]).values_list("run__duel__key", flat=True):
        if (side := own_side(player, key)) and not side.result:
            return side
    return None


def shown_rival(side: Side) -> Player | None:
    """The rival, if they are a person whose name may be shown."""
    rival = side.rival_run.player if side.rival_run else None
    return None if rival is None or rival.is_hidden or rival.is_banned else rival


def rival_name(side: Side) -> str:
    if side.duel.kind == Duel.Kind.BOT and side.bot:
        return str(side.bot)
    if rival := shown_rival(side):
        return rival.name
    return _("A deleted player") if side.is_rival_deleted else _("A hidden player")


def describe(side: Side) -> DuelView:
    duel, run, has_ended = side.duel, side.run, bool(side.result)
    after = side.rating_before if side.rating_after is None else side.rating_after
    return DuelView.model_validate(
        {
            "id": duel.key,
            "game": duel.deal.game,
            "run": run.key,
            "socket": f"/ws/runs/{run.key}",
            "news": f"/ws/duels/{duel.key}",
            "starts_at": duel.starts_at,
            "now": timezone.now(),
            "rival": {
                "name": rival_name(side),
                "kind": duel.kind,
                "rating": side.rival_rating,
                "is_provisional": side.was_rival_provisional,
                "ms": side.rival_ms if has_ended else None,
            },
            "status": "ended" if has_ended else "playing",
            "result": side.result or None,
            "run_status": run.status,
            "ms": run.winning_ms,
            "is_held": settling.is_held(side),
            "rating_before": side.rating_before,
            "rating_after": after if has_ended else None,
        }
    )
