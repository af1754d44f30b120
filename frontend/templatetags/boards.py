"""Lets a daily's page leave out what needs winners that it does not have."""

from datetime import date

from django import template

from leaderboards.boards import ranks

register = template.Library()


@register.simple_tag
def count_winners(game: str, day: date) -> int:
    return ranks.winners(day).get(game, 0)
