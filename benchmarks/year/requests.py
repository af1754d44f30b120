"""Lists every request to ask a filled site. A test holds the list of routes to the resolver's."""

import json
import re
from collections.abc import Iterator
from datetime import timedelta
from http.cookies import SimpleCookie
from typing import Any, NamedTuple

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.test import Client
from django.urls import reverse

from accounts.models import Player
from benchmarks.year.filling.site import RIVAL, STAFF, VETERAN, name_of
from benchmarks.year.sites import TOKEN
from games.common import days
from games.dailies import pool
from games.freeplay import deals
from games.models import Run
from games.models.puzzle import Rush
from games.puzzles import stock, tries
from leaderboards.boards.periods import Period, Span
from leaderboards.models import League
from leaderboards.seasons import standings
from tests.guards import routes

# These wait for a worker or a rival, or spend their time on hashing a password.
_LEFT_OUT = re.compile("hints|coach|microsoft|POST duels|deletion|password|nobody@")
_MORE = [
    "standings/?span=month",
    "standings/?span=month&by=places",
    "standings/?span=month&page=mine",
    "standings/?span=month&league={league}",
    "api/v1/standings/month/{today}/medals?offset={middle}",
    "players/{rival}/",
    "profile/?game={game}&page=3&duels=3",
    "archive/?day={yesterday}",
    "{game}/daily/{day_won}/",
    "{game}/daily/{day_won}/board/",
    "tournaments/{evening}/results/",
    "api/v1/tournaments/{evening}",
    "api/v1/tournaments/{evening}/results.csv",
]
_MORE_FOR_STAFF = [
    "/admin/",
    "/admin/games/daily/on/{game}/{today}/",
    "/admin/games/daily/on/{game}/{tomorrow}/",
    "/admin/games/run/?day={yesterday}",
    "/admin/games/run/?player={veteran}",
    "/admin/games/run/?q={won}",
    "/admin/games/run/?q={rival}",
    "/admin/games/competitor/?q={rival}",
    "/admin/games/competitor/{veteran}/change/",
    "/admin/accounts/player/{veteran}/delete/",
]
# One that many rows have, and one that none has.
_SEARCHES = "e", "nobody"


class Request(NamedTuple):
    """`path` and `body` have names in braces, which each site fills in with its own."""

    visitor: str
    method: str
    path: str
    body: Any = None

    def __str__(self) -> str:
        return f"{self.visitor}: {self.method} {self.path}"


class Visitors:
    def __init__(self) -> None:
        self._browser = Client(
            SERVER_NAME="localhost", headers={"Authorization": f"Bearer {TOKEN}"}
        )
        self._cookies = {"visitor": ""}
        for name, player in (("veteran", VETERAN), ("staff", STAFF)):
            browser = Client()
            browser.force_login(Player.objects.get(pk=player))
            self._cookies[name] = browser.cookies.output(attrs=[], header="", sep=";")
        self._names = _names()
        for name in self._cookies:
            self.ask(Request(name, "GET", "/api/v1/me"))  # renews the session, as once a day

    def ask(self, request: Request) -> Any:
        def fill(text: str) -> str:
            return re.sub(r"\{(\w+)\}", lambda name: str(self._names[name[1]]), text)

        self._browser.cookies = SimpleCookie(self._cookies[request.visitor])
        body = fill(json.dumps(request.body)) if request.body else ""
        return self._browser.generic(request.method, fill(request.path), body, "application/json")

    def of_players(self) -> Iterator[Request]:
        pages = [("GET", f"/{path}", None) for path in [*dict(routes.PAGES), *_MORE]]
        for request, _, *body in routes.API:
            method, route = request.split()
            if not _LEFT_OUT.search(f"{request} {body}"):
                pages.append((method, f"/api/v1/{route}", *(body or [None])))
        return (Request(who, *page) for page in pages for who in ("visitor", "veteran"))

    def of_staff(self, with_choices: bool = True) -> Iterator[Request]:
        """Each list of the admin and a row's page, and each sort, filter and search of the list."""
        paths = list(_MORE_FOR_STAFF)
        for model in admin.site._registry:  # noqa: SLF001
            page = f"admin:{model._meta.app_label}_{model._meta.model_name}"
            paths.append(path := reverse(f"{page}_changelist"))
            shown = getattr(self.ask(Request("staff", "GET", path)), "context_data", None) or {}
            if (rows := shown.get("cl")) and rows.result_list:
                self._names[name := f"some_{model._meta.model_name}"] = rows.result_list[0].pk
                paths.append(f"{path}{{{name}}}/change/")
                paths += [path + query for query in _queries(rows)] * with_choices
        return (Request("staff", "GET", path) for path in paths)


def _queries(rows: ChangeList) -> Iterator[str]:
    for number, column in enumerate(rows.list_display):
        is_sortable = rows.sortable_by is None or column in rows.sortable_by
        if is_sortable and rows.get_ordering_field(column):
            yield from (f"?o={number}", f"?o=-{number}")
    for each in rows.filter_specs:
        choices = [str(choice["query_string"]) for choice in each.choices(rows)][1:]
        yield from choices if len(choices) <= 6 else (choices[0], choices[-1])
    yield from (f"?q={text}" for text in _SEARCHES if rows.search_fields)


def _names() -> dict[str, Any]:
    today, veteran, club = days.today(), Player.objects.get(pk=VETERAN), League.objects.get(pk=1)
    runs, evenings = veteran.runs.order_by("-pk"), veteran.directed.order_by("-pk")
    ranked = runs.filter(daily__game="penguin", result__isnull=False)
    month = standings.table(period=Period.around(today, Span.MONTH), limit=1)
    return {
        "game": "penguin",
        "today": today,
        "tomorrow": today + timedelta(days=1),
        "yesterday": today - timedelta(days=1),
        "day_won": ranked.values_list("daily__date", flat=True)[1],
        "month": f"{today:%Y-%m}",
        "veteran": VETERAN,
        "rival": name_of(RIVAL),
        "won": runs.filter(daily__game="penguin")[0].key,
        "playing": runs.filter(status=Run.Status.PLAYING)[0].key,
        "duel": runs.exclude(duel=None).values_list("duel__key", flat=True)[0],
        "free": deals.on_offer("penguin")[0].pk,
        "pooled": pool.of("penguin")[0].pk,
        "league": club.key,
        "invitation": club.invitation,
        "member": club.membership_set.get(player=RIVAL).pk,
        "season": club.seasons.get(frozen_at=None).key,
        "way_back": "0" * 24,
        "room": veteran.seats.latest("pk").room.key,
        "tournament": evenings[0].key,
        "evening": evenings.exclude(ended_at=None)[0].key,
        "entrant": 1,
        "puzzle": stock.rated("penguin").filter(~tries.tried_by(VETERAN))[0].key,
        "mistake": veteran.mistakes.latest("pk").key,
        "rush": Rush.objects.get(player=veteran).key,
        "middle": month.total // 2,
    }
