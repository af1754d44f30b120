"""Asks every route as each kind of visitor."""

import json
import re
from contextlib import contextmanager, nullcontext

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, resolve

from config.api import api
from tests.guards import routes
from tests.guards.world import MARKUP, VISITORS

PATTERNS = [found[1] for found in extract_views_from_urlpatterns(get_resolver().url_patterns)]
INLINE = re.compile(
    r'<script(?![^>]*(src=|type="application/(ld\+)?json"))|<style|<[^<>]* (style|on\w+)='
)


def fill(text, world):
    values = {
        "game": "penguin",
        "today": world.today,
        "tomorrow": world.tomorrow,
        "month": f"{world.today:%Y-%m}",
        "won": world.won.key,
        "playing": world.playing.key,
        "free": world.free.pk,
        "pooled": world.pooled.pk,
        "league": world.league.key,
        "invitation": world.league.invitation,
        "member": world.member.pk,
        "season": world.season.key,
        "way_back": world.way_back.code,
        "room": world.room,
        "duel": world.duel,
        "tournament": world.tournament,
        "entrant": world.entrant,
        "puzzle": world.puzzle,
        "mistake": world.mistake,
        "rush": world.rush,
    }
    return re.sub(r"\{(\w+)\}", lambda name: str(values[name[1]]), text)


@contextmanager
def undone():
    """Rolls back a request's changes, so that the next visitor finds the same site."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def ask(world, visitor, method, path, body=None, **options):
    """Makes a request, and checks that the answer leaks no secret and no markup."""
    # A view that waits closes its database connection, so it cannot run in a transaction.
    with nullcontext() if re.search("hints|coach|microsoft|duels$", path) else undone():
        client = world.client(visitor, **options)
        data = fill(json.dumps(body), world) if body else ""
        answer = client.generic(method, path, data, "application/json")
    text, where = answer.content.decode(errors="replace"), f"{method} {path} as {visitor}"
    world.assert_keeps_secrets(visitor, text, where)
    if text and answer["Content-Type"].startswith("text/html"):
        assert MARKUP[:7] not in text, f"{where} lets markup through"
        assert not INLINE.search(text), f"{where} has {INLINE.search(text)[0]}"
        assert "default-src 'self'" in answer["Content-Security-Policy"]
        assert "unsafe" not in answer["Content-Security-Policy"]
    return answer


def differences(world, requests):
    found = {}
    for method, path, expected, *body in requests:
        statuses = tuple(
            ask(world, visitor, method, fill(path, world), *body).status_code
            for visitor in VISITORS
        )
        if statuses != (expected if isinstance(expected, tuple) else (expected,) * len(VISITORS)):
            found[f"{method} {path}"] = statuses
    return found


def api_requests():
    for request, *rest in routes.API:
        method, route = request.split()
        yield method, f"/api/v1/{route}", *rest


def test_the_api_gives_each_visitor_what_is_theirs(transactional_db, world):
    assert differences(world, api_requests()) == {}


def test_the_pages_give_each_visitor_what_is_theirs(world):
    assert differences(world, (("GET", f"/{path}", status) for path, status in routes.PAGES)) == {}
    assert "&lt;b id=x&gt;" in ask(world, "stranger", "GET", "/golf/daily/").text


def test_no_route_is_left_out(world):
    def route_of(path):
        return resolve(fill(path, world).partition("?")[0]).route

    asked = {
        (method, route_of(path).replace("int:", "").replace("slug:", ""))
        for method, path, *_ in api_requests()
    }
    documented = {
        (method.upper(), path[1:].replace("{", "<").replace("}", ">"))
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    }
    assert documented - asked == set()
    probes = "healthz", "metrics"
    pages = {route_of(f"/{path}") for path, _ in routes.PAGES if path not in probes}
    others = {route for route in PATTERNS if not route.startswith(("admin/", "api/v1/"))}
    assert {route.lstrip("^") for route in others} == {route.lstrip("^") for route in pages}


def test_nothing_is_written_without_the_csrf_token(world):
    for method, path, _, *body in api_requests():
        if method != "GET":
            path = fill(path, world)
            answer = ask(world, "other", method, path, *body, enforce_csrf_checks=True)
            assert (answer.status_code, "CSRF" in answer.text) == (403, True), path


def admin_paths(world):
    ids = {
        "daily": world.daily.pk,
        "deal": world.pooled.pk,
        "competitor": world.guest.pk,
        "league": world.league.pk,
        "player": world.guest.pk,
        "queuedrun": world.won.pk,
        "run": world.won.pk,
    }
    for pattern in PATTERNS:
        if part := re.match(r"admin/\w+/(\w+)/(?!<path:object_id>/$)", pattern):
            path = pattern.replace("<slug:game>/<slug:text>", f"penguin/{world.tomorrow}")
            path = path.replace("<slug:action>", "title")
            if not pattern.startswith("admin/password_change"):
                yield part[1], "/" + re.sub(r"<[^>]+>", str(ids.get(part[1], 1)), path)


@pytest.mark.parametrize("visitor", VISITORS)
def test_the_admin_opens_to_each_role_only_its_own_parts(world, visitor):
    own = {"curator": routes.CURATORS, "moderator": routes.MODERATORS}.get(visitor, set())
    opened = set()
    for part, path in admin_paths(world):
        for method in ("GET", "POST")[: 1 if part in own else 2]:
            with CaptureQueriesContext(connection) as queries:
                answer = ask(world, visitor, method, path)
            writes = [q["sql"] for q in queries if re.match("INSERT|UPDATE|DELETE", q["sql"])]
            assert [sql for sql in writes if not re.search("session|last_seen", sql[:60])] == []
            if answer.status_code == 200:
                opened.add(part)
            elif part not in own:
                is_sent_away = re.match(r"/admin/(login/|games/run/|$)", answer.get("Location", ""))
                assert is_sent_away or answer.status_code in (403, 404, 405), (method, path)
    assert opened == own
    assert ask(world, visitor, "GET", "/admin/").status_code == (200 if own else 302)
