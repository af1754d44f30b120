"""Tags that put challenges on other features' pages."""

from typing import Any

from django import template

from accounts.players import current_player
from frontend.pages import challenges
from games.challenges import outcomes, tries
from games.models import Daily

register = template.Library()

_MOST_LISTED = 20


@register.inclusion_tag("challenges/list.html", takes_context=True)
def challenge_list(context: template.RequestContext) -> dict[str, Any]:
    player = current_player(context.request)
    found = outcomes.of_player(player) if player else []
    outcomes.mark_seen(player, found)
    found.sort(key=lambda each: not each.is_news_to(player))
    return {"lines": challenges.lines(player, found)[:_MOST_LISTED]}


@register.inclusion_tag("challenges/news.html", takes_context=True)
def challenge_news(context: template.RequestContext) -> dict[str, Any]:
    player = current_player(context.request)
    news = challenges.lines(player, outcomes.news(player)) if player else []
    if not news:
        return {}
    return {"line": news[0], "friends": sum(line.link == news[0].link for line in news)}


@register.simple_tag(takes_context=True)
def daily_challenge(context: template.RequestContext, daily: Daily | None) -> dict[str, Any] | None:
    """The challenge in the address. Without one, that which the player has on this daily."""
    # Kept for the whole page, since two of its templates ask.
    page: dict[Any, Any] = context.render_context.dicts[0]
    if daily and "challenge" not in page:
        viewer, linked = current_player(context.request), context.request.GET.get("by", "")
        key = linked or (outcomes.latest_key(viewer, daily.deal_id) if viewer else "")
        win = tries.win_for(viewer, key) if key else None
        found = challenges.describe(viewer, win) if win and win.daily == daily else None
        is_shown = found and (linked or found["lines"] or not found["is_own"])
        page["challenge"] = found if is_shown else None
    return page.get("challenge")
