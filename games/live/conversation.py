"""One socket's exchange about a run: check, store, and only then answer."""

import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from games.live import messages
from games.live.base import in_thread
from games.live.messages import GiveUpRequest, MoveRequest, Nonsense, Reply, Request
from games.live.writer import writer
from games.models import Run
from games.services import ranking, runs
from games.services.referee import Referee, RefusedError

# One socket's backlog takes turns with the other sockets.
_LONGEST_STRETCH = 64


class Arrival(NamedTuple):
    request: Request | Nonsense
    time: float


class Conversation:
    def __init__(self, run: Run, send: Callable[[Reply], Awaitable[None]]) -> None:
        self._key = run.key
        self._referee = Referee(run)
        self._send = send
        self._epoch = 0
        self._has_announced_win = False

    async def greet(self) -> None:
        await self._send_state()

    async def answer_next(self, inbox: deque[Arrival]) -> None:
        """Takes one frame, or a stretch of good moves, off the inbox and answers it."""
        request, arrived = inbox[0]
        if isinstance(request, MoveRequest):
            await self._answer_moves(inbox)
        elif isinstance(request, Nonsense):
            inbox.popleft()
            await self._send(messages.error(request.reason))
        else:
            self._referee.catch_up(await self._stored_run())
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
        if refusal and not await self._was_behind():
            inbox.popleft()
            self._epoch += 1
            await self._send(refusal)
            await self._send_state()

    def _is_ignored(self, move: MoveRequest) -> bool:
        """Moves sent before the client heard of a reject, or of the win."""
        if move.epoch is not None and move.epoch < self._epoch:
            return True
        return self._is_won and move.seq > self._referee.seq

    @property
    def _is_won(self) -> bool:
        ending = self._referee.ending
        return ending is not None and ending.status == Run.Status.WON

    async def _save(self) -> bool:
        """False if another tab moved first; the referee then starts again from what is stored."""
        append = self._referee.take_unsaved()
        if append is None or await writer.store(append):
            return True
        self._referee = await in_thread(Referee, await self._stored_run())
        return False

    async def _was_behind(self) -> bool:
        """A move that looks wrong here may follow on from another tab's moves."""
        before = self._referee.seq, self._referee.ending
        self._referee.catch_up(await self._stored_run())
        return before != (self._referee.seq, self._referee.ending)

    async def _stored_run(self) -> Run:
        run = await in_thread(runs.load, self._key)
        if run is None:
            raise Run.DoesNotExist(self._key)
        return run

    async def _send_state(self) -> None:
        await self._send(messages.state(self._referee, self._epoch, time.time()))
        await self._announce_win()

    async def _announce_win(self) -> None:
        if self._is_won and not self._has_announced_win:
            rank = await in_thread(ranking.current().rank_of, self._referee.run_id)
            self._has_announced_win = True
            await self._send(messages.won(self._referee, rank))
