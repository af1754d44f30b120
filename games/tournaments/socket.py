"""The socket on which anyone with the link follows a tournament."""

from django.http import Http404
from django.urls import path

from games.common.db import in_thread
from games.common.sockets import Consumer, to_json
from games.tournaments import access
from games.tournaments.topic import News, Table, Tournaments

_tournaments = Tournaments()


class TournamentConsumer(Consumer):
    kind = "tournament"
    player_id: int | None = None
    is_director = wants_all = False
    _id = 0
    _shown: Table | None = None

    async def connect(self) -> None:
        await in_thread(self._look_up)
        await self.accept()
        if self._id:
            await _tournaments.follow(self._id, self)
        else:
            await self.show(None)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Answers any frame, so that a client can tell a quiet lobby from a dead connection."""
        await self.send(to_json({"type": "pong"}))

    async def disconnect(self, code: int) -> None:
        _tournaments.unfollow(self._id, self)

    async def show(self, news: News | None) -> None:
        if news is None:
            _tournaments.unfollow(self._id, self)
            await self.send(to_json({"type": "gone"}))
            await self.close()
            return
        if news.table is not self._shown:
            self._shown = news.table
            await self.send(news.table.text(self))
        if news.progress:
            await self.send(news.progress.text(self))

    def _look_up(self) -> None:
        try:
            tournament = access.find(self.scope["url_route"]["kwargs"]["key"])
        except Http404:
            return
        player = self.scope["player"]
        self._id, self.player_id = tournament.pk, player.pk if player else None
        self.is_director = access.may_direct(player, tournament)
        self.wants_all = self.is_director or self.scope.get("query_string") == b"all=true"


routes = [path("ws/tournaments/<slug:key>", TournamentConsumer.as_asgi())]
