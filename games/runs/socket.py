"""The socket on which a player streams a run."""

import asyncio
import logging
import time
from collections import deque

from django.db import DatabaseError
from django.urls import path

from games.common import languages
from games.common.db import in_thread
from games.common.sockets import TRY_AGAIN_LATER, Consumer, to_json
from games.models.run import ContestRow
from games.runs import messages, opening
from games.runs.contest_topic import Contests, State
from games.runs.conversation import Arrival, Conversation
from games.runs.opening import Wish

log = logging.getLogger(__name__)

# Past this backlog, reading waits for the answers. Nothing is refused.
_LONGEST_INBOX = 2000

_contests = Contests()


class RunConsumer(Consumer):
    """Notes the time of each frame as it arrives. A separate task answers them in order."""

    kind = "run"

    def __init__(self) -> None:
        super().__init__()
        self._inbox: deque[Arrival] = deque()
        self._conversation: Conversation | None = None
        self._answering: asyncio.Task[None] | None = None
        self._followed: ContestRow | None = None

    async def connect(self) -> None:
        self._conversation = await self._open_own_run()
        if self._conversation is None:
            await self.close()
            return
        await self.accept()
        await self._conversation.greet()
        self._followed = self._conversation.contest.row
        await _contests.follow(self._conversation.contest.row, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._conversation is None:
            return
        answering = self._queue(self._conversation, messages.read_frame(text_data))
        if len(self._inbox) >= _LONGEST_INBOX:
            await answering

    async def show(self, state: State | None) -> None:
        conversation = self._conversation
        if conversation is None or state is None:
            return
        if state.is_closed and state.contest.ends_runs and conversation.is_playing:
            self._queue(conversation, messages.SyncRequest(type="sync"))
        else:
            await conversation.follow_contest(state.contest)

    def _queue(
        self, conversation: Conversation, request: messages.Request | messages.Nonsense
    ) -> asyncio.Task[None]:
        self._inbox.append(Arrival(request, time.time()))
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer_all(conversation))
        return self._answering

    async def disconnect(self, code: int) -> None:
        if self._followed:
            _contests.unfollow(self._followed, self)
        # A winning move counts even if the tab closed right after sending it.
        if self._answering:
            await self._answering
        if self._conversation:
            self._conversation.drop_hint()

    async def _open_own_run(self) -> Conversation | None:
        key, player = self.scope["url_route"]["kwargs"]["key"], self.scope["player"]
        needs_rank = self.scope.get("query_string") == b"ranked=true"
        run = await opening.own_runs.ask(Wish(key, player.pk, needs_rank)) if player else None
        if run is None:
            return None
        language = languages.of_handshake(self.scope.get("headers", ()))
        if run.seq == 0:
            return Conversation(run, self._reply, language)
        return await in_thread(Conversation, run, self._reply, language)  # it replays the moves

    async def _answer_all(self, conversation: Conversation) -> None:
        try:
            while self._inbox:
                await conversation.answer_next(self._inbox)
        except Exception as error:
            # The referee may now be ahead of the database, so this socket must check no more moves.
            self._conversation = None
            log.error("Closing a socket: %s", error, exc_info=not isinstance(error, DatabaseError))
            await self._reply(messages.error("The move could not be stored. Connect again."))
            await self.close(TRY_AGAIN_LATER)

    async def _reply(self, reply: messages.Reply) -> None:
        await self.send(to_json(reply))


routes = [path("ws/runs/<slug:key>", RunConsumer.as_asgi())]
