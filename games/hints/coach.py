"""Tells the coach of free play whether a game can still be won, and why a move lost it."""

from itertools import accumulate
from typing import Literal, NamedTuple

from django.utils import translation

from accounts import limits
from games import engine, reasons
from games.common import queue
from games.common.db import in_thread
from games.hints import advice
from games.models import Hint, ProvedDeal

TASK = "games.tasks.check_for_coach"
# Beyond this, a check is left undecided at once, so that hints never queue behind many.
MOST_WAITING = 12


class Finding(NamedTuple):
    verdict: Literal["won", "lost", "unknown"]
    back_to: int | None = None
    mistake: str | None = None
    reason: str | None = None
    cards: tuple[int, ...] = ()


async def check(*, player_id: int, deal: ProvedDeal, line: list[str], language: str) -> Finding:
    """Judges the position after `line`, which must be legal and in standard form."""
    assert deal.is_public
    if await in_thread(advice.known_win, player_id, deal, line):
        return Finding("won")
    asked = await in_thread(_ask, player_id, deal, line)
    if asked is None:
        return Finding("unknown")
    own = Hint.objects.filter(pk=asked.pk)
    answered = own.exclude(verdict="").first
    hint = await queue.ask(TASK, asked.pk, answered, advice.LONGEST_WAIT_SECONDS)
    # There is one for almost every move, and none is read again.
    await in_thread(own.delete)
    if hint and hint.verdict == "lost":
        return await in_thread(_explained, hint, deal, language)
    return Finding("won" if hint and hint.verdict == "won" else "unknown")


def _ask(player_id: int, deal: ProvedDeal, line: list[str]) -> Hint | None:
    limits.spend("coach", player_id)
    if advice.waiting(is_for_coach=True).count() >= MOST_WAITING:
        return None
    return Hint.objects.create(
        player_id=player_id, deal=deal, line=" ".join(line), is_for_coach=True
    )


def _explained(hint: Hint, deal: ProvedDeal, language: str) -> Finding:
    """A lost check has a win from `back_to` only if the move made there is proved to lose."""
    if hint.back_to is None or not hint.solution:
        return Finding("lost", hint.back_to)
    line = hint.line.split()
    positions = list(accumulate(line, engine.play, initial=deal.opening()))
    mistake, *win = map(engine.parse_move, [line[hint.back_to], *hint.solution.split()])
    why = reasons.of_mistake(positions[hint.back_to], mistake, win, reasons.seen_in(positions))
    finding = Finding("lost", hint.back_to, str(mistake))
    if why is None:
        return finding
    with translation.override(language):
        return finding._replace(reason=reasons.sentence(why, positions[0].deck), cards=why.cards)
