"""Gives a guest who has lost their browser their place in a league back.

Only the membership moves. Nobody is signed in as the old player, who keeps every run.
"""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import Player
from games.common import days
from games.models.tournament import Entrant
from leaderboards.leagues import leagues, roster, seasons
from leaderboards.models import (
    CarriedResult,
    League,
    Membership,
    Result,
    ReturnLink,
    Role,
    SeasonPlace,
)

LIFETIME = timedelta(hours=24)


def make_link(*, player: Player, league: League, member_id: int) -> ReturnLink:
    """It replaces the member's last link."""
    with roster.acting(player, league, Role.ORGANISER) as own:
        member = roster.member_of(league, member_id)
        if member == own or not member.player.is_guest:
            raise ValidationError(
                _("This is only for another member who is a guest. With an account, sign in.")
            )
        if not roster.may_manage(own, member):
            raise roster.refusal(Role.OWNER)
        ReturnLink.objects.filter(member=member).delete()
        expires_at = timezone.now() + LIFETIME
        return ReturnLink.objects.create(member=member, made_by=own, expires_at=expires_at)


def cancel_link(*, player: Player, league: League, member_id: int) -> None:
    with roster.acting(player, league, Role.ORGANISER):
        ReturnLink.objects.filter(member=roster.member_of(league, member_id)).delete()


def link_for(member: Membership) -> ReturnLink | None:
    link = ReturnLink.objects.filter(member=member).first()
    return link if link and _works(link) else None


def find(*, code: str, address: str, viewer: Player | None) -> ReturnLink:
    """A link that works. Whoever has the place finds a used one too, in case a reply was lost."""
    limits.spend("invitations", address)
    return _read(code, viewer)


def use(*, player: Player, link: ReturnLink) -> None:
    """Moves the place to the player. If they have joined anew meanwhile, the two become one."""
    league = link.member.league
    with roster.changing(league):
        member = _read(link.code, player).member
        if member.player_id == player.pk:
            return
        if newer := roster.seat_of(player, league):
            if roster.role_of(newer) > Role.MEMBER:
                raise ValidationError(
                    _("You are an organiser here. Send this link to %(name)s instead.")
                    % {"name": member.shown_name}
                )
            CarriedResult.objects.filter(member=newer).update(member=member)
        Membership.objects.filter(league=league, player=player).delete()
        leagues.check_room_for(player)
        _carry_results(member)
        old_player = member.player_id
        SeasonPlace.objects.filter(season__league=league, player=old_player).update(player=player)
        member.name, member.player = member.shown_name, player
        member.save(update_fields=["name", "player"])
        ReturnLink.objects.filter(member=member).update(expires_at=timezone.now())
        for each in (old_player, player.pk):
            leagues.tell_watchers(each)


def _read(code: str, viewer: Player | None) -> ReturnLink:
    links = ReturnLink.objects.filter(member__in=roster.active(), member__league__closed_at=None)
    links = links.select_related("member__league", "member__player")
    link = links.filter(code=code).first() if code.isalnum() else None
    if link is None or not (link.member.player == viewer or _works(link)):
        raise Http404(_("This link is used or too old. Ask an organiser for a new one."))
    return link


def _works(link: ReturnLink) -> bool:
    """Its maker must still outrank the member, so that a link passes on no role beyond theirs."""
    maker = roster.active().filter(pk=link.made_by_id).first()
    return (
        link.expires_at > timezone.now()
        and link.member.player.is_guest
        and maker is not None
        and roster.may_manage(maker, link.member)
    )


def _carry_results(member: Membership) -> None:
    """Notes what the old player has played so far, as far back as a season can reach."""
    since = days.today() - timedelta(days=seasons.MOST_DAYS + 2)
    noted = CarriedResult.objects.filter(member__league=member.league_id)
    wins = Result.objects.filter(player=member.player_id, board__daily__date__gte=since)
    wins = wins.exclude(pk__in=noted.exclude(run=None).values("run"))
    entrants = Entrant.objects.filter(
        player=member.player_id, tournament__hosting__league=member.league_id
    ).exclude(pk__in=noted.exclude(entrant=None).values("entrant"))
    CarriedResult.objects.bulk_create(
        [CarriedResult(member=member, run_id=pk) for pk in wins.values_list("pk", flat=True)]
        + [CarriedResult(member=member, entrant=entrant) for entrant in entrants]
    )
