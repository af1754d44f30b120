"""The socket on which a player streams a run."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Mapping, Set

from django.db import DatabaseError
from django.utils import timezone

from games.live import messages
from games.live.base import TRY_AGAIN_LATER, Consumer, to_json
from games.live.contest_watch import poller
from games.live.conversation import Arrival, Conversation
from games.services import race_ending, ranking, runs
from games.services.threads import in_thread

log = logging.getLogger(__name__)

# Past this backlog, reading waits for the answers. Nothing is refused.
_LONGEST_INBOX = 2000


class RunConsumer(Consumer):
    """Stamps frames as they arrive, while a task of its own answers them in order."""

    def __init__(self) -> None:
        super().__init__()
        self._inbox: deque[Arrival] = deque()
        self._conversation: Conversation | None = None
        self._answering: asyncio.Task[None] | None = None
        self.daily_id: int | None = None
        self.race_id: int | None = None

    async def connect(self) -> None:
        self._conversation = await in_thread(self._open_own_run)
        if self._conversation is None:
            await self.close()
            return
        await self.accept()
        await self._conversation.greet()
        poller.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._conversation is None:
            return
        answering = self._queue(self._conversation, messages.read_frame(text_data))
        if len(self._inbox) >= _LONGEST_INBOX:
            await answering

    async def follow_contest(self, voided: Mapping[int, str], closed_races: Set[int]) -> None:
        if (conversation := self._conversation) is None:
            return
        if self.race_id in closed_races and conversation.is_playing:
            self._queue(conversation, messages.SyncRequest(type="sync"))
        elif self.daily_id:
            await conversation.follow_ranking(voided.get(self.daily_id, ""))

    def _queue(
        self, conversation: Conversation, request: messages.Request | messages.Nonsense
    ) -> asyncio.Task[None]:
        self._inbox.append(Arrival(request, time.time()))
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer_all(conversation))
        return self._answering

    async def disconnect(self, code: int) -> None:
        poller.remove(self)
        # A winning move counts even if the tab closed right after sending it.
        if self._answering:
            await self._answering
        if self._conversation:
            self._conversation.drop_hint()

    def _open_own_run(self) -> Conversation | None:
        player = self.scope["player"]
        run = runs.load(self.scope["url_route"]["kwargs"]["key"])
        if player is None or run is None or run.player_id != player.pk:
            return None
        wants_rank = self.scope.get("query_string") == b"ranked=true" and run.started_at is None
        if wants_rank and run.daily and ranking.obstacle_of_day(run.daily, None):
            return None
        if run.race_id and race_ending.end_overdue([run.race_id], timezone.now()):
            run.refresh_from_db()
        runs.start(run)
        self.daily_id, self.race_id = run.daily_id, run.race_id
        return Conversation(run, self._reply)

    async def _answer_all(self, conversation: Conversation) -> None:
        try:
            while self._inbox:
                await conversation.answer_next(self._inbox)
        except Exception as error:
            # The referee may now be ahead of the database, so this socket must judge no more.
            self._conversation = None
            log.error("Closing a socket: %s", error, exc_info=not isinstance(error, DatabaseError))
            await self._reply(messages.error("The move could not be stored. Connect again."))
            await self.close(TRY_AGAIN_LATER)

    async def _reply(self, reply: messages.Reply) -> None:
        await self.send(to_json(reply))
