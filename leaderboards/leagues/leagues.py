"""Private leagues: who is in them, and what their members and owners may do."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import AuthorizationError

from accounts import limits
from accounts.models import Player
from accounts.players import current_player
from games.common import days
from leaderboards.boards import results
from leaderboards.models import (
    LONGEST_LEAGUE_NAME,
    Board,
    League,
    Membership,
    Result,
    new_invitation,
)

MOST_MEMBERS = 100
MOST_LEAGUES = 20
# It joins the parts of an emoji. Other invisible characters can hide or reverse text.
_JOINER = "\u200d"


def memberships() -> QuerySet[Membership]:
    """The active memberships, oldest first. A ban only suspends one, as it can be undone."""
    return Membership.objects.filter(is_removed=False, player__is_banned=False).order_by("pk")


def members_of(league: League) -> list[Membership]:
    """The owner comes first."""
    return list(memberships().filter(league=league).select_related("player"))


def results_of(league: League) -> QuerySet[Result]:
    members = memberships().filter(league=league).values_list("player", flat=True)
    return Result.objects.filter(player__in=list(members))


def wins_by_game(league: League, day: date) -> dict[str, int]:
    of_day = results_of(league).filter(board__in=Board.objects.filter(daily__date=day))
    return dict(of_day.values_list("board__daily__game").annotate(Count("pk")))


def leagues_of(player: Player | None) -> QuerySet[League]:
    own = memberships().filter(player=player) if player else Membership.objects.none()
    return League.objects.filter(pk__in=own.values("league")).order_by("name", "pk")


def overview(player: Player | None) -> list[tuple[League, int, bool]]:
    """Each of the player's leagues, its size, and whether they own it."""
    members = memberships().filter(league=OuterRef("pk"))
    size = members.order_by().values("league").annotate(size=Count("pk")).values("size")
    found = leagues_of(player).annotate(
        size=Subquery(size), owner=Subquery(members.values("player")[:1])
    )
    return [(league, league.size, league.owner == getattr(player, "pk", 0)) for league in found]


def visit(request: HttpRequest, key: str) -> tuple[Player, League]:
    """The caller and their league. Anyone but a member gets the same error as for no league."""
    player = current_player(request)
    league = leagues_of(player).filter(key=key).first() if key.isalnum() else None
    if player is None or league is None:
        raise Http404(_("You are in no such league."))
    return player, league


def invited_to(*, invitation: str, address: str) -> League:
    limits.spend("invitations", address)
    league = League.objects.filter(invitation=invitation).first() if invitation.isalnum() else None
    if league is None:
        raise _no_such_invitation()
    return league


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    kinds = {unicodedata.category(sign) for sign in name if sign != _JOINER}
    if kinds & {"Cc", "Cf", "Cs"}:
        raise ValidationError(_("A league’s name cannot contain invisible characters."))
    if len(name) > LONGEST_LEAGUE_NAME or not any(kind[0] in "LNPS" for kind in kinds):
        raise ValidationError(
            _("A league’s name has 1 to %(longest)d characters.") % {"longest": LONGEST_LEAGUE_NAME}
        )
    return name


def create(*, player: Player, name: str) -> League:
    name = clean_name(name)
    limits.spend("leagues", player.pk)
    with transaction.atomic():
        league = League.objects.create(name=name)
        _admit(player, league)
    return league


def join(*, player: Player, league: League) -> None:
    """Joins a league that `invited_to` returned. Joining again changes nothing."""
    with transaction.atomic():
        if not League.objects.select_for_update().filter(invitation=league.invitation):
            raise _no_such_invitation()
        if memberships().filter(league=league, player=player).exists():
            return
        # Banned members count towards the limit, so that undoing a ban cannot overfill the league.
        seats = Membership.objects.filter(league=league)
        if seats.filter(player=player, is_removed=True).exists():
            raise ValidationError(_("You were removed from this league. Ask for a new link."))
        if seats.filter(is_removed=False).count() >= MOST_MEMBERS:
            raise ValidationError(
                _("This league is full: it has %(most)d members.") % {"most": MOST_MEMBERS}
            )
        _admit(player, league)
        _tell_watchers(player.pk)


def leave(*, player: Player, league: League) -> None:
    with transaction.atomic():
        _lock(league)
        memberships().filter(league=league, player=player).delete()
        close_if_empty([league.pk])
        _tell_watchers(player.pk)


def rename(*, player: Player, league: League, name: str) -> None:
    with _as_owner(player, league):
        league.name = clean_name(name)
        league.save(update_fields=["name"])


def renew_link(*, player: Player, league: League) -> None:
    with _as_owner(player, league):
        league.invitation = new_invitation()
        league.save(update_fields=["invitation"])
        Membership.objects.filter(league=league, is_removed=True).delete()


def remove(*, player: Player, league: League, member_id: int) -> None:
    with _as_owner(player, league):
        member = memberships().filter(league=league, pk=member_id).first()
        if member is None:
            raise ValidationError(_("That player is no longer in the league."))
        if member.player_id == player.pk:
            raise ValidationError(_("You cannot remove yourself. Leave the league instead."))
        member.is_removed = True
        member.save(update_fields=["is_removed"])
        _tell_watchers(member.player_id)


def close_if_empty(league_ids: list[int]) -> None:
    inhabited = Membership.objects.filter(league__in=league_ids, is_removed=False)
    League.objects.filter(pk__in=league_ids).exclude(pk__in=inhabited.values("league")).delete()


def _admit(player: Player, league: League) -> None:
    # This write locks the player, so two requests at once cannot pass the limit together.
    if not Player.objects.filter(pk=player.pk, is_banned=False).update(last_seen=F("last_seen")):
        raise ValidationError(_("A banned player cannot be in a league."))
    if memberships().filter(player=player).count() >= MOST_LEAGUES:
        raise ValidationError(
            _("You can be in %(most)d leagues at most. Leave one first.") % {"most": MOST_LEAGUES}
        )
    Membership.objects.create(league=league, player=player)


def _tell_watchers(player_id: int) -> None:
    """Makes the league's live boards reload, by announcing the public boards."""
    todays = Result.objects.filter(player=player_id, board__daily__date=days.today())
    transaction.on_commit(lambda: results.announce(todays))


def _no_such_invitation() -> Http404:
    return Http404(_("This invitation does not work. Ask a member for a new link."))


def _lock(league: League) -> None:
    list(League.objects.select_for_update().filter(pk=league.pk))


@contextmanager
def _as_owner(player: Player, league: League) -> Iterator[None]:
    with transaction.atomic():
        _lock(league)
        owner = memberships().filter(league=league).first()
        if owner is None or owner.player_id != player.pk:
            raise AuthorizationError(message=_("Only the league’s owner can do that."))
        yield
