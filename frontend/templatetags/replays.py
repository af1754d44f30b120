"""A tag that renders a recording's table, so that views in `games` need not import `frontend`."""

from typing import Any

from django import template

from frontend.pages.table import table_context
from games.engine.rule_file import from_text

register = template.Library()


@register.inclusion_tag("table/replay.html")
def replay_table(recording: dict[str, Any]) -> dict[str, Any]:
    return table_context(from_text(recording["rules"])) | {"recording": recording}
