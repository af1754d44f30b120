"""Gets a player a hint: from the line they were last given, from the solver, or by guessing."""

from datetime import timedelta
from itertools import accumulate
from typing import Literal, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts import batches, limits
from games import engine
from games.common import queue
from games.common.db import in_thread
from games.copies import shown
from games.engine.guess import guess
from games.models import Hint, ProvedDeal

TASK = "games.tasks.give_hint"
LONGEST_WAIT_SECONDS = 2.6
_KEPT_FOR = timedelta(days=1)


class Advice(NamedTuple):
    verdict: Literal["won", "lost", "unknown"]
    move: str | None = None
    back_to: int | None = None


async def advise(*, player_id: int, deal: ProvedDeal, line: list[str]) -> Advice:
    """Finds a hint for the position after `line`, which must be legal and in standard form."""
    advice = await _find(player_id, deal, line)
    if advice.verdict == "won" and advice.move and not deal.is_public:
        await in_thread(shown.note_hint, deal, [*line, advice.move])
    return advice


async def _find(player_id: int, deal: ProvedDeal, line: list[str]) -> Advice:
    if known := await in_thread(_next_of_last_solution, player_id, deal, line):
        return known
    await in_thread(limits.spend, "hints", player_id)
    asked = await in_thread(
        Hint.objects.create, player_id=player_id, deal=deal, line=" ".join(line)
    )
    answered = Hint.objects.filter(pk=asked.pk).exclude(verdict="")
    hint = await queue.ask(TASK, asked.pk, answered.first, LONGEST_WAIT_SECONDS)
    if hint and hint.verdict == "won":
        return Advice("won", next(iter(hint.solution.split()), None))
    if hint and hint.verdict == "lost":
        return Advice("lost", back_to=hint.back_to)
    return await in_thread(_guess, deal, line)


def waiting() -> QuerySet[Hint]:
    """The hints that players are still waiting for."""
    lately = timezone.now() - timedelta(seconds=LONGEST_WAIT_SECONDS)
    return Hint.objects.filter(asked_at__gt=lately, verdict="")


def forget_old() -> None:
    batches.delete(Hint.objects.filter(asked_at__lt=timezone.now() - _KEPT_FOR), at_once=500)


def _next_of_last_solution(player_id: int, deal: ProvedDeal, line: list[str]) -> Advice | None:
    """The next move of the last winning line given, if the player is still following it.

    A new search for each hint could send the player back and forth between two positions.
    """
    last = Hint.objects.filter(player_id=player_id, deal=deal, verdict="won").order_by("pk").last()
    whole = f"{last.line} {last.solution}".split() if last else deal.proof.split()
    # Only the moves after the last hint are the solver's. The player's own may be a detour.
    start = len(last.line.split()) if last else 0
    is_on_it = start <= len(line) < len(whole) and whole[: len(line)] == line
    return Advice("won", whole[len(line)]) if is_on_it else None


def _guess(deal: ProvedDeal, line: list[str]) -> Advice:
    *earlier, position = accumulate(line, engine.play, initial=deal.opening())
    move = guess(position, earlier)
    return Advice("unknown", str(move) if move else None)
