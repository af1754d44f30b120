from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema

from accounts.players import current_player, player_or_new_guest
from accounts.security import Problem, Router
from games.models.report import LONGEST_NOTE, Report
from games.moderation import labels, reports
from games.runs import access as run_access
from games.runs import store as run_store

router = Router(tags=["reports"])


class NewReport(Schema):
    about: Report.About = Field(description="How the run was played, or its player's name.")
    note: str = Field("", max_length=LONGEST_NOTE)


class Reported(Schema):
    run: str
    about: Report.About


@router.post(
    "/runs/{id}/reports", response={200: Reported, 400: Problem, 404: Problem, 429: Problem}
)
def report(request: HttpRequest, id: str, body: NewReport) -> Reported:
    """Asks a moderator to look at a finished run or a name. It unranks nothing by itself.

    Makes a guest if need be. A repeat gets the same answer and counts once.
    """
    run = run_store.load(id) if id.isalnum() else None
    if run is None or not run.is_over or run_access.is_withdrawn(run):
        raise Http404(_("There is no such run."))
    reports.make(reporter=player_or_new_guest(request), run=run, about=body.about, note=body.note)
    return Reported(run=run.key, about=body.about)


class ReportedName(Schema):
    kind: str = Field(max_length=16, description="Such as `tournament`, `entrant` or `club`.")
    id: str = Field(
        pattern=r"^[\w-]{1,64}$", description="An entrant's is `{tournament}-{entrant}`."
    )


@router.post("/name-reports", response={200: ReportedName, 404: Problem, 429: Problem})
def report_name(request: HttpRequest, body: ReportedName) -> ReportedName:
    """Asks a moderator to look at a name in a club or a tournament. Makes a guest if need be."""
    row = labels.find(viewer=current_player(request), kind=body.kind, public_id=body.id)
    labels.report(reporter=player_or_new_guest(request), kind=body.kind, row=row)
    return body
