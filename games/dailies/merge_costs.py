"""Works out which ranks would be lost by merging a guest into an account."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.common import days
from games.models import Run, Sighting
from games.models.deal import name_of_game
from games.runs import ranking


def lost_ranks(guest: Player, account: Player, **kwargs: Any) -> list[str]:
    """A sentence for each rank at risk. Only open days count: closed boards never change."""
    yesterday = days.today() - timedelta(days=1)
    first_open_day = days.today() if days.is_ranking_closed(yesterday) else yesterday
    both = [guest, account]
    begun = Run.objects.filter(
        player__in=both, daily__date__gte=first_open_day, is_spare=False, started_at__isnull=False
    )
    at_stake = Q(status=Run.Status.PLAYING) | Q(pk__in=ranking.ranked(begun).values("pk"))
    costs = []
    for run in begun.filter(at_stake).select_related("daily", "player").order_by("pk"):
        assert run.daily is not None
        other = account if run.player == guest else guest
        facts = {"name": run.player, "other": other, "game": name_of_game(run.daily.game)}
        if begun.filter(player=other, daily=run.daily, started_at__lt=run.started_at).exists():
            cause = _("%(other)s began that deal first.")
        elif Sighting.objects.filter(player=other, deal=run.daily.deal_id).exists():
            cause = _("%(other)s has seen that deal as a curator.")
        else:
            continue
        if run.is_over:
            loss = _("%(name)s’s ranked win in %(game)s would leave the board:")
        else:
            loss = _("%(name)s’s unfinished game of %(game)s could no longer be ranked:")
        costs.append(f"{loss % facts} {cause % facts}")
    return costs
