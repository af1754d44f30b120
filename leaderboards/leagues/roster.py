"""Who is in a league, what they are called there, and who may manage whom."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _
from ninja.errors import AuthorizationError

from accounts import limits, names
from accounts.models import Player
from games.common import removed_labels
from leaderboards.models import League, Membership, Role, SeasonPlace

# Whoever comes first has the owner's powers, so a banned owner has a stand-in.
BY_RANK = "-role", "pk"


def active() -> QuerySet[Membership]:
    """A ban only suspends a membership, as it can be undone."""
    return Membership.objects.filter(is_removed=False, player__is_banned=False).order_by("pk")


def seats(league: League | int) -> QuerySet[Membership]:
    """With the banned members, who keep their name and their room in the league."""
    return Membership.objects.filter(league=league, is_removed=False)


def names_in(league: League) -> dict[int, str]:
    """What each member is called in the league, by their player's id."""
    rows = active().filter(league=league).values_list("player", "name", "player__name")
    return {player: name or own_name for player, name, own_name in rows}


def seat_of(player: Player | None, league: League) -> Membership | None:
    own = active().filter(league=league, player=player.pk if player else 0)
    return own.select_related("player").first()


def member_of(league: League, member_id: int) -> Membership:
    member = active().filter(league=league, pk=member_id).select_related("player").first()
    if member is None:
        raise ValidationError(_("That player is no longer in the club."))
    return member


def role_of(member: Membership | None) -> Role:
    if member is None:
        return Role.MEMBER
    first = active().filter(league=member.league_id).order_by(*BY_RANK).first()
    return Role.OWNER if first == member else Role(member.role)


def may_manage(manager: Membership, member: Membership) -> bool:
    """Organisers manage ordinary members, and the owner everyone else."""
    return role_of(manager) > role_of(member)


@contextmanager
def changing(league: League) -> Iterator[None]:
    """Locks the league for a change, which its open pages will then show."""
    with transaction.atomic():
        touch(League.objects.filter(pk=league.pk))
        yield


def touch(leagues: QuerySet[League]) -> None:
    list(leagues.select_for_update().order_by("pk").values_list("pk"))
    leagues.update(version=F("version") + 1)


@contextmanager
def acting(player: Player, league: League, at_least: Role) -> Iterator[Membership]:
    """Like `changing`, for a member who must have that role. It gives their membership."""
    limits.spend("league changes", player.pk)
    with changing(league):
        own = seat_of(player, league)
        if own is None or League.objects.filter(pk=league.pk).exclude(closed_at=None).exists():
            raise Http404(_("You are in no such club."))
        if role_of(own) < at_least:
            raise refusal(at_least)
        yield own


def refusal(needed: Role) -> AuthorizationError:
    if needed == Role.OWNER:
        return AuthorizationError(message=_("Only the club’s owner can do that."))
    return AuthorizationError(message=_("Only the club’s organisers can do that."))


def make_owner(member: Membership) -> None:
    """The owner before them stays as an organiser."""
    Membership.objects.filter(league=member.league_id, role=Role.OWNER).update(role=Role.ORGANISER)
    Membership.objects.filter(pk=member.pk).update(role=Role.OWNER)


def find_owner(league_id: int) -> None:
    """Gives a league that has lost its owner the longest-standing organiser, or else member."""
    remaining = seats(league_id).order_by("player__is_banned", *BY_RANK)
    if not remaining.filter(role=Role.OWNER).exists() and (heir := remaining.first()):
        make_owner(heir)


def clean_name(text: str) -> str:
    """Empty stays empty, and means the player's own name."""
    return names.clean_label(text, names.LONGEST_LABEL) if text.strip() else ""


def set_name(member: Membership, text: str) -> None:
    """Call it with the league locked."""
    member.name = clean_name(text)
    removed_labels.refuse("member", member.pk, member.shown_name)
    if names.label_key(member.shown_name) in _taken(member):
        raise ValidationError(
            _("Someone here is already called %(name)s. Add an initial.")
            % {"name": member.shown_name}
        )
    _save_name(member)


def tell_apart(member: Membership) -> None:
    """Numbers a name that another member has, where there is nobody to ask for a better one."""
    taken, name = _taken(member), member.shown_name
    if names.label_key(name) in taken:
        numbered = (f"{name[: names.LONGEST_LABEL - 4]} {number}" for number in count(2))
        member.name = next(each for each in numbered if names.label_key(each) not in taken)
    _save_name(member)


def _save_name(member: Membership) -> None:
    member.save(update_fields=["name"])
    places = SeasonPlace.objects.filter(season__league=member.league_id, player=member.player_id)
    places.update(name=member.shown_name)


def _taken(member: Membership) -> set[str]:
    others = seats(member.league_id).exclude(pk=member.pk).values_list("name", "player__name")
    return {names.label_key(name or own_name) for name, own_name in others}
