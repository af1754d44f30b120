"""The context processor that gives templates the player's tag."""

from typing import Any

from django.http import HttpRequest

from accounts.players import id_in
from accounts.tags import tag_of


def shown_player(request: HttpRequest) -> dict[str, Any]:
    """The tag of the player that the page is for. The session is read only if the tag is used."""
    return {"shown_player": lambda: tag_of(id_in(request.session))}
