"""Keeps the leagues in step with what happens to players and to tournaments."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting, merging, renamed, visibility_changed
from games.models.tournament import Tournament
from games.moderation import labels
from games.tournaments import signals as tournaments
from leaderboards.leagues import hosting, leagues, moderating, roster, seasons
from leaderboards.models import CarriedResult, League, Membership, ReturnLink, Role, SeasonPlace

__all__ = ["seasons"]  # for its due work

for kind in moderating.KINDS:
    labels.register(kind)


@receiver(renamed)
def _follow_name(player: Player, **kwargs: Any) -> None:
    unnamed = Membership.objects.filter(player=player, name="", is_removed=False)
    roster.touch(League.objects.filter(pk__in=unnamed.values("league")))
    for member in unnamed.select_related("player"):
        roster.tell_apart(member)


@receiver(visibility_changed)
def _follow_ban(player: Player, **kwargs: Any) -> None:
    _touch_leagues_of(player)


@receiver(merging)
def _hand_over_leagues(guest: Player, account: Player, **kwargs: Any) -> None:
    """Where both are members the older membership stays, with the higher role of the two."""
    SeasonPlace.objects.filter(player=guest).update(player=account)
    if not (shared := _touch_leagues_of(guest)):
        return
    both = Membership.objects.filter(player__in=[guest, account], league__in=shared)
    ReturnLink.objects.filter(member__in=both).delete()
    kept: dict[int, Membership] = {}
    for member in both.order_by("is_removed", "pk"):
        first = kept.setdefault(member.league_id, member)
        if member != first:
            if not member.is_removed:
                first.role, first.name = max(first.role, member.role), first.name or member.name
                CarriedResult.objects.filter(member=member).update(member=first)
            member.delete()
    for member in kept.values():
        member.player = account
        member.save()
        if not member.is_removed:
            roster.tell_apart(member)


@receiver(exporting)
def _export_leagues(player: Player, **kwargs: Any) -> dict[str, Any]:
    owned = {league.pk for league, _, is_owner in leagues.overview(player) if is_owner}
    own = Membership.objects.filter(player=player).select_related("league").order_by("pk")
    places = SeasonPlace.objects.filter(player=player).select_related("season").order_by("pk")
    return {
        "leagues": [
            {
                "name": None if membership.is_removed else membership.league.name,
                "member_name": membership.name or None,
                "joined_at": membership.joined_at.isoformat(),
                "is_owner": membership.league_id in owned,
                "is_organiser": membership.league_id in owned or membership.role > Role.MEMBER,
                "is_removed": membership.is_removed,
            }
            for membership in own
        ],
        "league_seasons": [
            {
                "season": row.season.name,
                "last_day": row.season.last_day.isoformat(),
                "member_name": row.name,
                "place": row.place,
                "points": row.points,
            }
            for row in places
        ],
    }


@receiver(pre_delete, sender=Player)
def _leave_leagues(instance: Player, **kwargs: Any) -> None:
    if league_ids := _touch_leagues_of(instance):
        Membership.objects.filter(player=instance).delete()
        for league_id in league_ids:
            roster.find_owner(league_id)
        leagues.close_if_empty(league_ids)
    SeasonPlace.objects.filter(player=instance).update(player=None, name="")


def _touch_leagues_of(player: Player) -> list[int]:
    league_ids = list(Membership.objects.filter(player=player).values_list("league", flat=True))
    roster.touch(League.objects.filter(pk__in=league_ids))
    return league_ids


@receiver(tournaments.planned)
def _link(tournament: Tournament, player: Player, club: str | None, **kwargs: Any) -> None:
    if club:
        hosting.link(tournament=tournament, player=player, key=club)


@receiver(tournaments.repeated)
def _link_repeat(earlier: Tournament, later: Tournament, **kwargs: Any) -> None:
    hosting.link_repeat(earlier=earlier, later=later)


@receiver(tournaments.asking_directors)
def _let_organisers_direct(tournament: Tournament, player: Player, **kwargs: Any) -> bool | None:
    return hosting.may_direct(tournament, player)


@receiver(tournaments.asking_host)
def _name_host(
    tournament: Tournament, player: Player | None, **kwargs: Any
) -> tournaments.Host | None:
    return hosting.host_for(tournament, player)
