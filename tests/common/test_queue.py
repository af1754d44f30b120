"""Sending tasks: with a full disk, over TLS, and when the clocks go back."""

from datetime import UTC, datetime, timedelta

import pytest
import trustme
from celery import Celery
from celery.utils.time import maybe_iso8601
from kombu.exceptions import OperationalError

from config import environment
from games.common import queue
from tests.support.processes.programs import free_port, unable_to_write
from tests.support.processes.servers import Redis


def test_a_full_queue_folder_refuses_a_task_and_keeps_no_draft(settings):
    def files():
        return set((settings.DATA_DIR / "queue").glob("*"))

    before = files()
    with unable_to_write():
        is_sent = queue.send("games.tasks.ping", expires=1)
    assert not is_sent and files() == before
    assert queue.send("games.tasks.ping", expires=1)
    assert [path.suffix for path in files() - before] == [".msg"]


def test_rediss_takes_only_a_trusted_certificate_for_the_right_host(tmp_path, monkeypatch):
    def connect(url):
        monkeypatch.setenv("REDIS_URL", url)
        sender = Celery(broker=environment.redis_url(), set_as_current=False, fixups=[])
        with sender.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)

    authority, port = trustme.CA(), free_port()
    trusted, own = tmp_path / "authority.pem", tmp_path / "server.pem"
    authority.cert_pem.write_to_path(trusted)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(own)
    files = ["--tls-cert-file", own, "--tls-key-file", own]
    server = Redis("--tls-port", str(port), "--tls-auth-clients", "no", *files)
    try:
        connect(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={trusted}")
        with pytest.raises(OperationalError, match="certificate verify failed"):
            connect(f"rediss://127.0.0.1:{port}/0")
        with pytest.raises(OperationalError, match="Hostname mismatch"):
            connect(f"rediss://localhost:{port}/0?ssl_ca_certs={trusted}")
    finally:
        server.remove()


@pytest.mark.parametrize("hour", [0, 1], ids=["first", "second"])
def test_a_task_does_not_expire_early_in_autumns_repeated_hour(time_machine, hour):
    """Both are 02:30 in Stockholm."""
    now = datetime(2027, 10, 31, hour, 30, tzinfo=UTC)
    time_machine.move_to(now, tick=False)
    sender = Celery(set_as_current=False, fixups=[])
    sender.conf.timezone = "Europe/Stockholm"
    message = sender.amqp.create_task_message("id", "games.tasks.ping", expires=30)
    assert maybe_iso8601(message.headers["expires"]) == now + timedelta(seconds=30)
