import datetime

from django.http import HttpRequest
from ninja import Query

from accounts.security import Problem, Router
from leaderboards.boards.api import TableQuery
from leaderboards.boards.periods import Span
from leaderboards.seasons import standings

router = Router(tags=["leaderboards"])


@router.get(
    "/standings/{span}/{date}/medals", response={200: standings.MedalStandings, 404: Problem}
)
def medal_table(
    request: HttpRequest, span: Span, date: datetime.date, query: Query[TableQuery]
) -> standings.MedalStandings:
    """The medals of the week or month around a date.

    Gold scores 4, silver 3, bronze 2, and any other ranked win 1.
    """
    return standings.table(**query.arguments(request, span, date))
