from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from ninja import Field, Schema, Status

from accounts import limits, names
from accounts.models import Player
from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.common.rush import kept_in_a_rush
from games.models.tournament import Tournament
from games.runs.api import OpenedRun, describe_opened
from games.tournaments import (
    access,
    beginning,
    calendar_entry,
    directing,
    entries,
    planning,
    sheet,
    view,
)
from games.tournaments.plans import TournamentPlan
from games.tournaments.view import TournamentView

router = Router(tags=["tournaments"])

_REFUSALS = dict.fromkeys((400, 403, 404, 409, 429), Problem)
_ANSWERS = {200: TournamentView, **_REFUSALS}
_find_in_a_rush = kept_in_a_rush(access.find)


class NameAtTheDoor(Schema):
    name: str = Field(max_length=1000)


class Pause(Schema):
    is_paused: bool


class TimeLimit(Schema):
    seconds: int = Field(description="The whole new limit, up to 7,200.")


class Removal(Schema):
    is_removed: bool


def _director(request: HttpRequest, key: str) -> tuple[Player, int]:
    tournament = access.find(key)
    return access.require_director(current_player(request), tournament), tournament.pk


def _download(tournament: Tournament, content: bytes, kind: str, suffix: str) -> HttpResponse:
    name = f"{slugify(tournament.title) or 'tournament'}-{tournament.starts_at:%Y-%m-%d}.{suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=headers)


@router.post("/tournaments", response=_ANSWERS)
def plan_tournament(request: HttpRequest, body: TournamentPlan) -> TournamentView:
    """The caller directs it, and is not entered. Makes a guest if need be."""
    tournament, rounds = planning.drafted(body)
    limits.spend("new tournaments", limits.address_of(request))
    player = player_or_new_guest(request)
    planning.create(player=player, tournament=tournament, rounds=rounds, club=body.club)
    return view.describe(tournament.pk, player)


@router.get("/tournaments/{id}", response={200: TournamentView, 404: Problem})
def read_tournament(request: HttpRequest, id: str) -> TournamentView:
    """The rounds and the table, without cards, for anyone with the id."""
    return view.describe(access.find(id).pk, current_player(request))


@router.put("/tournaments/{id}", response=_ANSWERS)
def change_tournament(request: HttpRequest, id: str, body: TournamentPlan) -> TournamentView:
    """The director replaces the plan, until the first countdown. `club` and `is_public` stay."""
    player, pk = _director(request, id)
    planning.change(player=player, tournament_id=pk, plan=body)
    return view.describe(pk, player)


@router.delete("/tournaments/{id}", response=_ANSWERS)
def cancel_tournament(request: HttpRequest, id: str) -> TournamentView:
    """The director cancels it and its later weeks, until the first countdown."""
    player, pk = _director(request, id)
    planning.cancel(player=player, tournament_id=pk)
    return view.describe(pk, player)


@router.post("/tournaments/{id}/entry", response=_ANSWERS)
def enter_tournament(request: HttpRequest, id: str, body: NameAtTheDoor) -> TournamentView:
    """Enters the caller, or changes their name there. Makes a guest if need be."""
    tournament, name = access.find(id), names.clean_label(body.name)
    access.require_unended(tournament)
    player = player_or_new_guest(request)
    entries.enter(player=player, tournament_id=tournament.pk, name=name)
    return view.describe(tournament.pk, player, is_brief=True)


@router.delete("/tournaments/{id}/entry", response=_ANSWERS)
def leave_tournament(request: HttpRequest, id: str) -> TournamentView:
    """No round waits for the caller any more. They keep their points, and can enter again."""
    tournament, player = access.find(id), current_player(request)
    if player:
        entries.leave(player=player, tournament_id=tournament.pk)
    return view.describe(tournament.pk, player, is_brief=True)


@router.post("/tournaments/{id}/run", response={200: OpenedRun, 425: Problem, **_REFUSALS})
def begin_round(
    request: HttpRequest, response: HttpResponse, id: str, early: bool = False
) -> OpenedRun | Status[Problem]:
    """The caller's run in the open round; 425 with `Retry-After` while none is open.

    With `early` it is given during the countdown, and its socket sends the cards at the opening.
    """
    player, tournament = current_player(request), _find_in_a_rush(id)
    try:
        run = beginning.begin_run(player=player, tournament=tournament, is_early=early)
    except beginning.TooEarlyError as error:
        response["Retry-After"] = error.wait_seconds
        return Status(425, Problem(detail=str(error)))
    return describe_opened(run, ranked=False)


@router.put("/tournaments/{id}/pause", response=_ANSWERS)
def pause_tournament(request: HttpRequest, id: str, body: Pause) -> TournamentView:
    """The director holds back the next round, or lets it come."""
    player, pk = _director(request, id)
    directing.set_paused(player=player, tournament_id=pk, is_paused=body.is_paused)
    return view.describe(pk, player)


@router.post("/tournaments/{id}/rounds/{int:number}/start", response=_ANSWERS)
def start_round(request: HttpRequest, id: str, number: int) -> TournamentView:
    """The director begins the next round's countdown now."""
    player, pk = _director(request, id)
    directing.start_now(player=player, tournament_id=pk, number=number)
    return view.describe(pk, player)


@router.patch("/tournaments/{id}/rounds/{int:number}", response=_ANSWERS)
def extend_round(request: HttpRequest, id: str, number: int, body: TimeLimit) -> TournamentView:
    """The director gives a round more time."""
    player, pk = _director(request, id)
    directing.extend(player=player, tournament_id=pk, number=number, seconds=body.seconds)
    return view.describe(pk, player)


@router.post("/tournaments/{id}/rounds/{int:number}/void", response=_ANSWERS)
def void_round(request: HttpRequest, id: str, number: int) -> TournamentView:
    """The director makes a round score nothing, until a day after the tournament's end."""
    player, pk = _director(request, id)
    directing.void(player=player, tournament_id=pk, number=number)
    return view.describe(pk, player)


@router.patch("/tournaments/{id}/entrants/{int:entrant}", response=_ANSWERS)
def remove_entrant(request: HttpRequest, id: str, entrant: int, body: Removal) -> TournamentView:
    """The director removes an entrant or takes them back, until a day after the end."""
    player, pk = _director(request, id)
    directing.set_removed(
        player=player, tournament_id=pk, entrant_id=entrant, is_removed=body.is_removed
    )
    return view.describe(pk, player)


@router.post("/tournaments/{id}/runs/{slug:run}/clearing", response=_ANSWERS)
def clear_win(request: HttpRequest, id: str, run: str) -> TournamentView:
    """The director lets another player's held win count."""
    player, pk = _director(request, id)
    directing.clear(player=player, tournament_id=pk, run_key=run)
    return view.describe(pk, player)


@router.get("/tournaments/{id}/results.csv", response={200: str, 404: Problem})
def results_file(request: HttpRequest, id: str) -> HttpResponse:
    """A header, then a row for each entrant, with every closed round."""
    tournament = access.find(id)
    # Excel reads a file as UTF-8 only if it begins with the mark.
    content = sheet.as_csv(sheet.of(tournament)).encode("utf-8-sig")
    return _download(tournament, content, "text/csv", "csv")


@router.get("/tournaments/{id}/calendar.ics", response={200: str, 404: Problem})
def calendar_file(request: HttpRequest, id: str) -> HttpResponse:
    """A calendar entry, with an alarm ten minutes before."""
    tournament = access.find(id)
    url = request.build_absolute_uri(reverse("tournament", args=[tournament.key]))
    return _download(tournament, calendar_entry.write(tournament, url), "text/calendar", "ics")
