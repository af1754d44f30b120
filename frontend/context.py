"""The context processors, which give templates the player's tag and the site's details."""

from typing import Any

from django.http import HttpRequest

from accounts.players import id_in
from accounts.site_name import site_name
from accounts.tags import tag_of
from games.site_details.shown import details


def shown_player(request: HttpRequest) -> dict[str, Any]:
    """The tag of the player that the page is for. The session is read only if the tag is used."""
    return {"shown_player": lambda: tag_of(id_in(request.session))}


def site(request: HttpRequest) -> dict[str, Any]:
    return {"site_details": details(), "site_name": site_name()}
