"""Starting, finding, joining and leaving a league, and what its organisers do to its members."""

from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from accounts import limits, names
from accounts.models import Player
from accounts.players import current_player
from games.common import days, removed_labels
from leaderboards.boards import results
from leaderboards.leagues import roster
from leaderboards.models import (
    LONGEST_LEAGUE_NAME,
    Board,
    League,
    Membership,
    Result,
    Role,
    new_invitation,
)

MOST_MEMBERS = 500
MOST_LEAGUES = 20


class Closed(Http404):
    """What a member gets for a league that a moderator has closed."""


def memberships() -> QuerySet[Membership]:
    """The active memberships, oldest first."""
    return roster.active()


def members_of(league: League) -> list[Membership]:
    """The owner comes first, and then the other organisers."""
    members = memberships().filter(league=league).order_by(*roster.BY_RANK)
    return list(members.select_related("player"))


def results_of(league: League) -> QuerySet[Result]:
    members = memberships().filter(league=league).values_list("player", flat=True)
    return Result.objects.filter(player__in=list(members))


def wins_by_game(league: League, day: date) -> dict[str, int]:
    of_day = results_of(league).filter(board__in=Board.objects.filter(daily__date=day))
    return dict(of_day.values_list("board__daily__game").annotate(Count("pk")))


def leagues_of(player: Player | None, with_closed: bool = False) -> QuerySet[League]:
    own = memberships().filter(player=player) if player else Membership.objects.none()
    found = League.objects.filter(pk__in=own.values("league")).order_by("name", "pk")
    return found if with_closed else found.filter(closed_at=None)


def overview(player: Player | None) -> list[tuple[League, int, bool]]:
    """Each of the player's leagues, closed ones too, its size, and whether they own it."""
    members = memberships().filter(league=OuterRef("pk")).order_by(*roster.BY_RANK)
    size = members.order_by().values("league").annotate(size=Count("pk")).values("size")
    found = leagues_of(player, with_closed=True).annotate(
        size=Subquery(size), owner=Subquery(members.values("player")[:1])
    )
    return [(league, league.size, league.owner == getattr(player, "pk", 0)) for league in found]


def visit(request: HttpRequest, key: str, even_closed: bool = False) -> tuple[Player, League]:
    """The caller and their league. Anyone but a member gets the same error as for no league."""
    player = current_player(request)
    league = leagues_of(player, with_closed=True).filter(key=key).first() if key.isalnum() else None
    if player is None or league is None:
        raise Http404(_("You are in no such club."))
    if league.closed_at and not even_closed:
        raise Closed(_("The site’s moderators have closed this club."))
    return player, league


def invited_to(*, invitation: str, address: str) -> League:
    limits.spend("invitations", address)
    league = _inviting(invitation).first() if invitation.isalnum() else None
    if league is None:
        raise _no_such_invitation()
    return league


def clean_name(text: str) -> str:
    return names.clean_label(text, LONGEST_LEAGUE_NAME)


def create(*, player: Player, name: str, member_name: str = "") -> League:
    name = clean_name(name)
    limits.spend("leagues", player.pk)
    with transaction.atomic():
        league = League.objects.create(name=name)
        _admit(player, league, member_name, Role.OWNER)
    return league


def join(*, player: Player, league: League, member_name: str = "") -> None:
    """Joins a league that `invited_to` returned. Joining again changes nothing."""
    with roster.changing(league):
        if not _inviting(league.invitation).exists():
            raise _no_such_invitation()
        if roster.seat_of(player, league):
            return
        if Membership.objects.filter(league=league, player=player, is_removed=True).exists():
            raise ValidationError(_("You were removed from this club. Ask for a new link."))
        if roster.seats(league).count() >= MOST_MEMBERS:
            raise ValidationError(
                _("This club is full: it has %(most)d members.") % {"most": MOST_MEMBERS}
            )
        _admit(player, league, member_name, Role.MEMBER)
        tell_watchers(player.pk)


def leave(*, player: Player, league: League) -> None:
    with roster.changing(league):
        memberships().filter(league=league, player=player).delete()
        roster.find_owner(league.pk)
        close_if_empty([league.pk])
        tell_watchers(player.pk)


def rename(*, player: Player, league: League, name: str) -> None:
    with roster.acting(player, league, Role.ORGANISER):
        league.name = clean_name(name)
        removed_labels.refuse("club", league.pk, league.name)
        league.save(update_fields=["name"])


def renew_link(*, player: Player, league: League) -> None:
    with roster.acting(player, league, Role.ORGANISER):
        league.invitation = new_invitation()
        league.save(update_fields=["invitation"])
        Membership.objects.filter(league=league, is_removed=True).delete()


def remove(*, player: Player, league: League, member_id: int) -> None:
    with roster.acting(player, league, Role.ORGANISER) as own:
        member = roster.member_of(league, member_id)
        if member == own:
            raise ValidationError(_("You cannot remove yourself. Leave the club instead."))
        if not roster.may_manage(own, member):
            raise roster.refusal(Role.OWNER)
        member.is_removed, member.role = True, Role.MEMBER
        member.save(update_fields=["is_removed", "role"])
        tell_watchers(member.player_id)


def rename_member(*, player: Player, league: League, member_id: int, name: str) -> None:
    """Anyone may change their own name, and an organiser anyone's."""
    with roster.acting(player, league, Role.MEMBER) as own:
        member = roster.member_of(league, member_id)
        if member != own and roster.role_of(own) < Role.ORGANISER:
            raise roster.refusal(Role.ORGANISER)
        roster.set_name(member, name)
        tell_watchers(member.player_id)


def set_role(*, player: Player, league: League, member_id: int, role: Role) -> None:
    """For the owner, who stays an organiser after handing over. An organiser may step down."""
    with roster.acting(player, league, Role.MEMBER) as own:
        member, is_owner = roster.member_of(league, member_id), roster.role_of(own) == Role.OWNER
        if not is_owner and (member != own or role > own.role):
            raise roster.refusal(Role.OWNER)
        if is_owner and member == own and role != Role.OWNER:
            raise ValidationError(_("Hand the club over to another member first."))
        if is_owner:
            # A banned owner's stand-in takes over, or a new organiser could come to outrank them.
            roster.make_owner(member if role == Role.OWNER else own)
        Membership.objects.filter(pk=member.pk).update(role=role)


def close_if_empty(league_ids: list[int]) -> None:
    inhabited = Membership.objects.filter(league__in=league_ids, is_removed=False)
    League.objects.filter(pk__in=league_ids).exclude(pk__in=inhabited.values("league")).delete()


def check_room_for(player: Player) -> None:
    """Refuses a player who can be in no more leagues."""
    # This write locks the player, so two requests at once cannot pass the limit together.
    if not Player.objects.filter(pk=player.pk, is_banned=False).update(last_seen=F("last_seen")):
        raise ValidationError(_("A banned player cannot be in a club."))
    if memberships().filter(player=player).count() >= MOST_LEAGUES:
        raise ValidationError(
            _("You can be in %(most)d clubs at most. Leave one first.") % {"most": MOST_LEAGUES}
        )


def tell_watchers(player_id: int) -> None:
    """Makes the league's live boards reload, by announcing the public boards."""
    todays = Result.objects.filter(player=player_id, board__daily__date=days.today())
    transaction.on_commit(lambda: results.announce(todays))


def _admit(player: Player, league: League, name: str, role: Role) -> None:
    check_room_for(player)
    member = Membership.objects.create(league=league, player=player, role=role)
    if name.strip():
        roster.set_name(member, name)
    else:
        roster.tell_apart(member)


def _inviting(invitation: str) -> QuerySet[League]:
    return League.objects.filter(invitation=invitation, closed_at=None)


def _no_such_invitation() -> Http404:
    return Http404(_("This invitation does not work. Ask a member for a new link."))
