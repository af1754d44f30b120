"""The site's mail, through a real SMTP server on loopback that wants TLS and a login."""

import email
import email.policy
import runpy
import socket
import ssl
from contextlib import ExitStack

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from games.health import alerts
from tests.support import accounts
from tests.support.processes.programs import ROOT, free_port

pytestmark = [
    pytest.mark.usefixtures("db"),
    pytest.mark.filterwarnings("ignore:Requiring AUTH while", "ignore:Session.login_data"),
]

AUTHORITY = trustme.CA()
LOGIN = "post%40example.org:p%24ss%2Fword"
both_kinds = pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])


class Mailbox:
    def __init__(self):
        self.logins, self.letters = [], []

    def check_login(self, server, session, envelope, mechanism, given):
        self.logins.append(given)
        return AuthResult(success=given == (b"post@example.org", b"p$ss/word"), handled=False)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def use_url(monkeypatch, settings, tmp_path):
    """Takes the mail settings from `EMAIL_URL`, as a starting site does."""
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def use_url(url):
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in runpy.run_path(ROOT / "config" / "account_settings.py").items():
            if name.startswith(("EMAIL_", "MAIL_")):
                setattr(settings, name, value)

    return use_url


@pytest.fixture
def serve(use_url):
    def serve(scheme, login=LOGIN, authority=AUTHORITY, host="127.0.0.1", has_tls=True):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(host).configure_cert(context)
        tls = {"tls_context": context, "require_starttls": True}
        if scheme == "smtp+ssl" or not has_tls:
            tls = {"ssl_context": context if has_tls else None, "auth_require_tls": False}
        mailbox, port = Mailbox(), free_port()
        options = {"server_hostname": "localhost", "authenticator": mailbox.check_login, **tls}
        server = Controller(mailbox, "127.0.0.1", port, auth_required=True, **options)
        server.start()
        servers.callback(server.stop)
        use_url(f"{scheme}://{login}@127.0.0.1:{port}")
        return mailbox

    with ExitStack() as servers:
        yield serve


@both_kinds
def test_a_new_account_gets_a_link_that_opens(serve, client, scheme):
    mailbox = serve(scheme)
    assert accounts.sign_up(client, "anna@example.org", "eight of hearts").status_code == 200
    (letter,) = mailbox.letters
    assert (letter["To"], letter["From"]) == ("anna@example.org", "Kabale <kabale@localhost>")
    (link,) = (word for word in letter.get_content().split() if word.startswith("http"))
    assert "anna@example.org" in client.get(link, follow=True).text


@both_kinds
def test_a_wrong_password_is_reported_without_the_password(serve, scheme):
    mailbox = serve(scheme, login="post%40example.org:hunter2")
    failure = alerts.send_test("anna@example.org")
    assert failure.endswith("refused the user or the password in EMAIL_URL.")
    assert "hunter2" not in failure
    assert not mailbox.letters


@both_kinds
@pytest.mark.parametrize("fault", [{"authority": trustme.CA()}, {"host": "mail.example.org"}])
def test_a_server_with_a_bad_certificate_is_never_sent_the_password(serve, scheme, fault):
    mailbox = serve(scheme, **fault)
    assert "certificate verify failed" in alerts.send_test("anna@example.org")
    assert not mailbox.logins


def test_a_server_that_offers_no_tls_is_never_sent_the_password(serve):
    mailbox = serve("smtp+tls", has_tls=False)
    assert "STARTTLS" in alerts.send_test("anna@example.org")
    assert not mailbox.logins


@both_kinds
def test_a_silent_server_does_not_stop_a_sign_up(use_url, client, settings, caplog, scheme):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use_url(f"{scheme}://{LOGIN}@127.0.0.1:{silent.getsockname()[1]}")
        settings.EMAIL_TIMEOUT /= 50
        answer = accounts.sign_up(client, "anna@example.org", "eight of hearts")
    assert answer.status_code == 200
    assert "failed" in answer.json().values()
    assert "timed out" in caplog.text
