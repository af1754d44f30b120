"""Times out on a server that does not answer, and reconnects as soon as it is back."""

import math
import time
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.abc import RV, PQGen

from accounts.breaker import Breaker

_PING_SECONDS = 2  # the least that libpq allows for connecting
# For the server's own "statement timeout" to arrive first, which keeps the connection.
_MARGIN_SECONDS = 1
# A process that hangs inside a transaction loses its locks after this.
_IDLE_TRANSACTION_SECONDS = 60

# Enough for the loops that poll for open sockets, and for the first request after them.
_breaker = Breaker(psycopg.OperationalError, patient_callers=5)


class Connection(psycopg.Connection[Any]):
    patience = math.inf

    def wait(self, gen: PQGen[RV], *args: Any, **kwargs: Any) -> RV:
        """Adds a deadline to every exchange, as TCP cannot tell that a server is paused."""
        return super().wait(self._within_patience(gen), *args, **kwargs)

    def _within_patience(self, exchange: PQGen[RV]) -> PQGen[RV]:
        deadline = time.monotonic() + self.patience
        try:
            awaited = next(exchange)
            while (ready := (yield awaited)) or time.monotonic() < deadline:
                awaited = exchange.send(ready)
        except StopIteration as end:
            answer: RV = end.value
            return answer
        self.pgconn.finish()
        raise psycopg.OperationalError(f"the server did not answer in {self.patience} s")


class DatabaseWrapper(base.DatabaseWrapper):
    # Set by `kabale service`. Other commands, such as `migrate` and `backup`, have no limit.
    statement_seconds: int | None = None
    pool: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = Connection  # here, so that SQLite never loads psycopg
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if not _breaker.has_failed:
            with suppress(psycopg.OperationalError):
                return self._take_from_pool(conn_params)
        # The pool would sleep after each dead connection, and never say why it has no new one.
        with _breaker.attempt():
            psycopg.connect(**conn_params | {"connect_timeout": _PING_SECONDS}).close()
        self.pool.drain()
        return self._take_from_pool(conn_params)

    def _take_from_pool(self, conn_params: dict[str, Any]) -> Connection:
        connection: Connection = super().get_new_connection(conn_params)
        usual, connection.patience = connection.patience, _PING_SECONDS
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.putconn(connection)
            raise
        connection.patience = usual
        return connection

    def _configure_connection(self, connection: Any) -> bool:
        if self.pool and (seconds := self.statement_seconds):
            connection.patience = seconds + _MARGIN_SECONDS
            connection.execute(
                f"SET statement_timeout = '{seconds}s';"
                f"SET idle_in_transaction_session_timeout = '{_IDLE_TRANSACTION_SECONDS}s'"
            )
        return bool(super()._configure_connection(connection))  # type: ignore[misc]
