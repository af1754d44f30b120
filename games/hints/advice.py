"""Gets a player a hint: from the line they were last given, from the solver, or by guessing."""

from collections.abc import Set
from datetime import timedelta
from itertools import accumulate
from typing import Literal, NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts import batches, limits
from games import engine, reasons
from games.common import queue
from games.common.db import in_thread
from games.copies import shown
from games.engine.guess import guess
from games.models import Hint, ProvedDeal

TASK = "games.tasks.give_hint"
LONGEST_WAIT_SECONDS = 2.6
_KEPT_FOR = timedelta(days=1)


class Advice(NamedTuple):
    """`reason` is a sentence, and `cards` are the places in the deck that it names."""

    verdict: Literal["won", "lost", "unknown"]
    move: str | None = None
    back_to: int | None = None
    reason: str = ""
    cards: tuple[int, ...] = ()


async def advise(
    *,
    player_id: int,
    deal: ProvedDeal,
    line: list[str],
    seen: Set[int] = frozenset(),
    language: str = settings.LANGUAGE_CODE,
) -> Advice:
    """Finds a hint for the position after `line`, which must be legal and in standard form.

    `seen` adds cards that the player saw on moves since undone.
    """
    found = await in_thread(_from_last_solution, player_id, deal, line)
    if found is None:
        await in_thread(limits.spend, "hints", player_id)
        asked = await in_thread(
            Hint.objects.create, player_id=player_id, deal=deal, line=" ".join(line)
        )
        answered = Hint.objects.filter(pk=asked.pk).exclude(verdict="")
        found = await queue.ask(TASK, asked.pk, answered.first, LONGEST_WAIT_SECONDS) or asked
    return await in_thread(_explained, found, deal, seen, language)


def waiting(*, is_for_coach: bool = False) -> QuerySet[Hint]:
    """The hints, or else the coach's checks, that players are still waiting for."""
    lately = timezone.now() - timedelta(seconds=LONGEST_WAIT_SECONDS)
    return Hint.objects.filter(asked_at__gt=lately, verdict="", is_for_coach=is_for_coach)


def forget_old() -> None:
    batches.delete(Hint.objects.filter(asked_at__lt=timezone.now() - _KEPT_FOR), at_once=500)


def known_win(player_id: int, deal: ProvedDeal, line: list[str]) -> list[str]:
    """The rest of the last winning line given, if the player is still following it.

    A new search for each hint could send the player back and forth between two positions.
    """
    given = Hint.objects.filter(player_id=player_id, deal=deal, verdict="won", is_for_coach=False)
    last = given.order_by("pk").last()
    whole = f"{last.line} {last.solution}".split() if last else deal.proof.split()
    # Only the moves after the last hint are the solver's. The player's own may be a detour.
    start = len(last.line.split()) if last else 0
    return whole[len(line) :] if start <= len(line) and whole[: len(line)] == line else []


def _from_last_solution(player_id: int, deal: ProvedDeal, line: list[str]) -> Hint | None:
    win = known_win(player_id, deal, line)
    return Hint(line=" ".join(line), verdict="won", solution=" ".join(win)) if win else None


def _explained(hint: Hint, deal: ProvedDeal, seen: Set[int], language: str) -> Advice:
    line, win = hint.line.split(), hint.solution.split()
    *earlier, position = accumulate(line, engine.play, initial=deal.opening())
    seen = seen | reasons.seen_in([*earlier, position])
    if hint.verdict == "won" and win:
        advice = Advice("won", win[0])
        why = reasons.of_move(position, [engine.parse_move(move) for move in win], seen)
        if not deal.is_public:
            # A reason that tells of the very next move shows that one too.
            shown.note_hint(deal, [*line, *win[: 2 if why.ahead == 1 else 1]])
    elif hint.verdict == "won":
        advice, why = Advice("won"), reasons.Reason("is_won")
    elif hint.verdict == "lost":
        advice = Advice("lost", back_to=hint.back_to)
        why = reasons.of_loss(position, seen) or reasons.Reason("lost")
    else:
        move = guess(position, earlier)
        advice = Advice("unknown", str(move) if move else None)
        why = reasons.Reason("guess" if move else "no_guess")
    with translation.override(language):
        return advice._replace(reason=reasons.sentence(why, position.deck), cards=why.cards)
