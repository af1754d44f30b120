"""Lets any view show a recording, also one that cannot import this app."""

from typing import Any

from django import template

from frontend.pages.table import table_context

register = template.Library()


@register.inclusion_tag("table/replay.html")
def replay_table(recording: dict[str, Any]) -> dict[str, Any]:
    return table_context(recording["game"]) | {"recording": recording}
