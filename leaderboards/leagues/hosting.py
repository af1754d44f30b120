"""A league's own tournaments. `games.tournaments` runs them, and knows of no league."""

from django.db.models import Exists, OuterRef, Prefetch, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse

from accounts.models import Player
from games.models.tournament import Entrant, Round, Tournament
from games.tournaments.signals import Host
from leaderboards.leagues import leagues, roster
from leaderboards.models import League, LeagueTournament, Role


def coming(league: League) -> QuerySet[Tournament]:
    """Those under way, and then those still to start. Each says if it `has_begun`."""
    opened = Round.objects.filter(tournament=OuterRef("pk")).exclude(opens_at=None)
    unended = _of(league).filter(ended_at=None).annotate(has_begun=Exists(opened))
    return unended.order_by("-has_begun", "starts_at", "pk")


def past(league: League) -> QuerySet[Tournament]:
    """Those that anyone played in, the latest first, each with its `winners`.

    A winner's `shown_name` is their name in the league, or else the one given at the door.
    """
    member = roster.active().filter(league=league, player=OuterRef("player")).exclude(name="")
    winners = Entrant.objects.listed().filter(place=1, has_played=True).order_by("pk")
    winners = winners.annotate(shown_name=Coalesce(Subquery(member.values("name")), "name"))
    played = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), has_played=True))
    ended = _of(league).exclude(ended_at=None).filter(played).order_by("-starts_at", "-pk")
    return ended.prefetch_related(Prefetch("entrants", winners, to_attr="winners"))


def link(*, tournament: Tournament, player: Player, key: str) -> None:
    league = leagues.leagues_of(player).filter(key=key).first() if key.isalnum() else None
    if league is None:
        raise roster.refusal(Role.ORGANISER)
    with roster.acting(player, league, Role.ORGANISER):
        LeagueTournament.objects.create(tournament=tournament, league=league)


def link_repeat(*, earlier: Tournament, later: Tournament) -> None:
    if league := League.objects.filter(leaguetournament__tournament=earlier).first():
        LeagueTournament.objects.get_or_create(tournament=later, defaults={"league": league})


def may_direct(tournament: Tournament, player: Player | None) -> bool | None:
    """Only its present organisers direct a league's, whoever set it up. None for any other."""
    if (league := _host_of(tournament)) is None:
        return None
    return roster.role_of(roster.seat_of(player, league)) > Role.MEMBER


def host_for(tournament: Tournament, player: Player | None) -> Host | None:
    if (league := _host_of(tournament)) is None:
        return None
    if member := roster.seat_of(player, league):
        return Host(league.name, reverse("league", args=[league.key]), member.shown_name)
    return Host(league.name, None, "")


def _host_of(tournament: Tournament) -> League | None:
    return League.objects.filter(leaguetournament__tournament=tournament, closed_at=None).first()


def _of(league: League) -> QuerySet[Tournament]:
    return Tournament.objects.filter(hosting__league=league, is_cancelled=False, is_closed=False)
