"""Lets a daily's page leave out what needs winners that it does not have."""

from datetime import date

from django import template

from games.common.rush import kept_in_a_rush
from leaderboards.boards import ranks

register = template.Library()
_winners = kept_in_a_rush(ranks.winners)


@register.simple_tag
def count_winners(game: str, day: date) -> int:
    return _winners(day).get(game, 0)
