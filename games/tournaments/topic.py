"""Polls the tournaments that this process's sockets follow, and makes each viewer's frames.

Most viewers get only the top of each list, and their own row. Otherwise 500 phones would each be
sent 500 rows a second.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from django.utils import timezone

from games.common.sockets import to_json
from games.common.topics import Showing, Topic
from games.models import Run
from games.models.tournament import Round, Score, Tournament
from games.runs.progress import Trails
from games.tournaments.view import TABLE_ROWS, Snapshot

PROGRESS_ROWS = 10


class Viewer(Showing, Protocol):
    player_id: int | None
    is_director: bool
    wants_all: bool


class _Racer(NamedTuple):
    entrant: int
    run: int
    seq: int
    status: str
    review: str
    ms: int | None


class _Version(NamedTuple):
    tournament: int
    has_opened: bool = False
    racers: tuple[_Racer, ...] = ()


class _Lists:
    """A frame with a list, in its long and short form, to which each viewer's part is added."""

    def __init__(self, frame: dict[str, Any], name: str, rows: int) -> None:
        self._texts = to_json(frame | {name: frame[name][:rows]})[:-1], to_json(frame)[:-1]

    def text(self, viewer: Viewer, **own: Any) -> str:
        return f"{self._texts[viewer.wants_all]},{to_json(own)[1:]}"


class Table:
    """The `tournament` frames of one version."""

    def __init__(self, tournament: Tournament, version: tuple[int, bool]) -> None:
        self.version, self.snapshot = version, Snapshot(tournament)
        shared = self.snapshot.shared().model_dump(mode="json", exclude={"me", "directing", "now"})
        self._lists = _Lists({"type": "tournament", **shared}, "standings", TABLE_ROWS)
        self._desk = self.snapshot.desk().model_dump(mode="json")

    def text(self, viewer: Viewer) -> str:
        me = self.snapshot.me(viewer.player_id)
        return self._lists.text(
            viewer,
            now=timezone.now().isoformat(),
            me=me and me.model_dump(mode="json"),
            directing=self._desk if viewer.is_director else None,
        )


class Progress:
    """The `progress` frames of an open round: wins by time, then the others by how far they are."""

    def __init__(self, snapshot: Snapshot, racers: tuple[_Racer, ...], trails: Trails) -> None:
        self._snapshot = snapshot
        of_entrant = {racer.entrant: racer for racer in racers}
        rows = [
            {"entrant": each.pk, "name": snapshot.name_of(each)}
            | _state(of_entrant.get(each.pk), trails)
            for each in snapshot.listed
            if each.pk in of_entrant or (each.player_id and not each.has_left and not each.is_spare)
        ]
        rows.sort(key=lambda row: (row["status"] != "won", -row["percent"], row["ms"] or 0))
        for place, row in enumerate(rows, start=1):
            row["place"] = place if row["status"] == "won" else None
        self._rows = {row["entrant"]: row for row in rows}
        frame = {
            "type": "progress",
            "round": next(each.number for each in snapshot.rounds if not each.closed_at),
            "size": len(rows),
            "ended": sum(row["status"] not in ("playing", "absent") for row in rows),
            "runs": rows,
        }
        self._lists = _Lists(frame, "runs", PROGRESS_ROWS)

    def text(self, viewer: Viewer) -> str:
        entrant = self._snapshot.entry_of(viewer.player_id)
        return self._lists.text(viewer, me=self._rows.get(entrant.pk) if entrant else None)


def _state(racer: _Racer | None, trails: Trails) -> dict[str, Any]:
    if racer is None:
        return {"status": "absent", "percent": 0, "ms": None}
    if racer.status != Run.Status.WON:
        measure = trails.percent if racer.status == Run.Status.PLAYING else trails.best
        return {"status": racer.status, "percent": measure(racer.run), "ms": None}
    status = "held" if racer.review in Run.WITHHELD else "won"
    return {"status": status, "percent": 100, "ms": racer.ms}


@dataclass(frozen=True)
class News:
    table: Table
    progress: Progress | None


class Tournaments(Topic[int, Viewer]):
    poll_seconds = 0.5
    is_shared = True

    def __init__(self) -> None:
        super().__init__()
        self._trails = Trails()
        self._tables: dict[int, Table] = {}

    def versions(self, followed: Mapping[int, Set[Viewer]]) -> dict[int, _Version]:
        now = timezone.now()
        shown = Tournament.objects.filter(pk__in=followed, is_closed=False)
        versions = {pk: _Version(version) for pk, version in shown.values_list("pk", "version")}
        opened = Round.objects.filter(tournament__in=versions, closed_at=None, opens_at__lte=now)
        rounds = dict(opened.values_list("pk", "tournament"))
        racers: dict[int, list[_Racer]] = {pk: [] for pk in rounds.values()}
        scores = Score.objects.filter(round__in=rounds).exclude(run=None).order_by("pk")
        facts = ("entrant", "run", "run__seq", "run__status", "run__review", "run__ms")
        for round_id, *racer in scores.values_list("round", *facts):
            racers[rounds[round_id]].append(_Racer(*racer))
        for pk, each in racers.items():
            versions[pk] = _Version(versions[pk].tournament, True, tuple(each))
        unwon = (racer for each in racers.values() for racer in each if racer.status != "won")
        self._trails.follow({racer.run: racer.seq for racer in unwon})
        self._tables = {pk: table for pk, table in self._tables.items() if pk in versions}
        return versions

    def read(self, key: int, version: _Version | None, followers: Set[Viewer]) -> News | None:
        if version is None:
            return None
        table = self._tables.get(key)
        if table is None or table.version != version[:2]:
            table = self._tables[key] = Table(Tournament.objects.get(pk=key), version[:2])
        snapshot = table.snapshot
        # The round may have closed between the two reads.
        is_open = version.has_opened and snapshot.tournament.version == version.tournament
        return News(table, Progress(snapshot, version.racers, self._trails) if is_open else None)
