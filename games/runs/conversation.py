"""Answers the frames of one run's socket. Moves are checked, then stored, then acknowledged."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Set
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db import DatabaseError

from accounts.limits import LimitError
from games.common import languages, metrics
from games.common.db import in_thread
from games.hints.advice import advise
from games.models import Run
from games.runs import contest, messages, ranking, store
from games.runs.contest import Contest
from games.runs.messages import GiveUpRequest, HintRequest, MoveRequest, Nonsense, Reply, Request
from games.runs.referee import Referee, RefusedError
from games.runs.writer import writer

# The most moves handled at once, so that one socket's backlog does not hold up the others.
_LONGEST_STRETCH = 64


class Arrival(NamedTuple):
    request: Request | Nonsense
    time: float


class Conversation:
    def __init__(
        self,
        run: Run,
        send: Callable[[Reply], Awaitable[None]],
        language: str = settings.LANGUAGE_CODE,
    ) -> None:
        self.contest = contest.of(run.contest)
        self._key, self._deal, self._kind = run.key, run.deal, run.kind
        self._player_id, self._started_at = run.player_id, run.started_at
        self._told_standing = self._standing()
        self._referee = Referee(run)
        self._send = send
        self._language = language
        self._epoch = 0
        self._has_announced_win = False
        self._hinting: asyncio.Task[None] | None = None

    @property
    def is_playing(self) -> bool:
        return self._referee.ending is None

    async def greet(self) -> None:
        # A racer connects during the countdown, and gets the cards when it ends.
        if (
            self.contest.tells_countdown
            and (wait := self.contest.opens_at.timestamp() - time.time()) > 0
        ):
            await self._send({"type": "countdown", "ms": round(wait * 1000)})
        while (wait := self.contest.opens_at.timestamp() - time.time()) > 0:
            await asyncio.sleep(wait)
        await self._send_state()

    async def follow_contest(self, changed: Contest[Any]) -> None:
        """Tells the player if the contest was voided or restored, or has closed."""
        self.contest = changed
        if self.is_playing and (standing := self._standing()) != self._told_standing:
            self._told_standing = standing
            await self._send({"type": "standing", **standing})

    def _standing(self) -> Reply:
        unranked = self.contest.obstacle(self._started_at)
        return {"unranked": unranked, "void_reason": self.contest.void_reason}

    async def answer_next(self, inbox: deque[Arrival]) -> None:
        """Takes one frame, or a series of legal moves, off the inbox and answers it."""
        request, arrived = inbox[0]
        if isinstance(request, MoveRequest):
            await self._answer_moves(inbox)
        elif isinstance(request, Nonsense):
            inbox.popleft()
            await self._send(messages.error(request.reason))
        elif isinstance(request, HintRequest):
            await self._catch_up()
            inbox.popleft()
            if self.contest.gives_hints:
                self._start_hint(languages.known(request.language) or self._language)
            else:
                await self._send(messages.error(f"A {self._kind} gives no hints."))
        else:
            await self._catch_up()
            if isinstance(request, GiveUpRequest):
                self._referee.give_up(arrived)
            if await self._save():
                inbox.popleft()
                await self._send_state()

    async def _answer_moves(self, inbox: deque[Arrival]) -> None:
        taken: list[Arrival] = []
        acks: list[Reply] = []
        refusal = None
        while inbox and len(taken) < _LONGEST_STRETCH:
            move, arrived = inbox[0]
            if not isinstance(move, MoveRequest):
                break
            if not self._is_ignored(move):
                try:
                    shown = self._referee.judge(move.seq, move.move, arrived)
                except RefusedError as error:
                    refusal = messages.reject(move.seq, str(error))
                    break
                acks.append(messages.ack(self._referee, move.seq, shown))
            taken.append(inbox.popleft())

        if not await self._save():
            inbox.extendleft(reversed(taken))
            return
        for ack in acks:
            await self._send(ack)
        await self._announce_win()
        # A move that is illegal here may be legal after another tab's moves.
        if refusal and not await self._catch_up():
            inbox.popleft()
            self._epoch += 1
            metrics.rejects.inc()
            await self._send(refusal)
            await self._send_state()

    def _start_hint(self, language: str) -> None:
        """Finds a hint in the background, while moves go on. It replaces any earlier request."""
        self.drop_hint()
        history = self._referee.history
        line, seen = [str(move) for move in history.line], frozenset(history.seen)
        self._hinting = asyncio.create_task(
            self._give_hint(line, seen, language, self._referee.seq)
        )

    def drop_hint(self) -> None:
        """Cancels a pending hint, so that one which is never delivered does not mark the run."""
        if self._hinting:
            self._hinting.cancel()

    async def _give_hint(self, line: list[str], seen: Set[int], language: str, seq: int) -> None:
        reply = messages.error("The run is over.")
        try:
            if self._referee.ending is None:
                advice = await advise(
                    player_id=self._player_id,
                    deal=self._deal,
                    line=line,
                    seen=seen,
                    language=language,
                )
                if await in_thread(store.mark_assisted, self._referee.run_id):
                    self._referee.assisted = True
                    reply = messages.hint(advice, seq)
        except LimitError as error:
            reply = messages.error(str(error))
        except DatabaseError:
            reply = messages.error("No hint can be had just now.")
        await self._send(reply)

    def _is_ignored(self, move: MoveRequest) -> bool:
        """Whether the move was sent before the client heard of a reject, or of the win."""
        if move.epoch is not None and move.epoch < self._epoch:
            return True
        return self._is_won and move.seq > self._referee.seq

    @property
    def _is_won(self) -> bool:
        ending = self._referee.ending
        return ending is not None and ending.status == Run.Status.WON

    async def _save(self) -> bool:
        """Stores the new steps. If another tab moved first, reloads the run and returns False."""
        append = self._referee.take_unsaved()
        if append is None:
            return True
        if append.ending and self.contest.ends_runs:
            # If the deadline passed before this ending arrived, the run is timed out first.
            arrived = datetime.fromtimestamp(self._referee.started + append.ending.ms / 1000, UTC)
            await in_thread(self.contest.enforce_deadline, arrived)
        if await writer.store(append):
            metrics.moves.inc(len(append.steps))
            return True
        self._referee = await in_thread(Referee, await self._stored_run())
        return False

    async def _catch_up(self) -> bool:
        """Takes in what other tabs have stored, and says whether there was anything."""
        before = self._referee.seq, self._referee.ending
        self._referee.catch_up(await self._stored_run())
        return before != (self._referee.seq, self._referee.ending)

    async def _stored_run(self) -> Run:
        run = await in_thread(store.load, self._key)
        if run is None:
            raise Run.DoesNotExist(self._key)
        self._player_id = run.player_id  # a guest may have signed in
        return run

    async def _send_state(self) -> None:
        await self._send(messages.state(self._referee, self._epoch, time.time()) | self._standing())
        await self._announce_win()

    async def _announce_win(self) -> None:
        if self._is_won and not self._has_announced_win:
            rank, reason = await in_thread(_placing, self._referee.run_id)
            self._has_announced_win = True
            await self._send(messages.won(self._referee, rank, reason))


def _placing(run_id: int) -> tuple[int | None, ranking.Reason | None]:
    rank = ranking.current().rank_of(run_id)
    return rank, None if rank else ranking.why_unranked(run_id)
