"""What moderators do to a league, and the kinds of name in it that members can report."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common import audit_log
from games.moderation import labels
from leaderboards.leagues import leagues, roster
from leaderboards.models import League, Membership, Season, SeasonPlace

Named = League | Membership | Season | SeasonPlace

_MOST_ID_DIGITS = 18


@transaction.atomic
def rename(*, moderator: Player, row: Named, name: str) -> None:
    """Renames a league, or one of its members, its seasons or its former members."""
    if isinstance(row, Membership):
        # A member who goes by their own name must not be able to go back to it either.
        Membership.objects.filter(pk=row.pk).update(name=row.shown_name)
    kind = next(kind for kind in KINDS if isinstance(row, kind.model))
    labels.rename(moderator=moderator, kind=kind.name, row=row, name=name)


def set_closed(*, moderator: Player, league: League, is_closed: bool, reason: str) -> None:
    """Nothing is deleted, so reopening brings everything back."""
    with roster.changing(league):
        to_change = League.objects.filter(pk=league.pk, closed_at__isnull=is_closed)
        if not to_change.update(closed_at=timezone.now() if is_closed else None):
            raise ValidationError(f"The club is {'closed' if is_closed else 'open'} already.")
        done = "Closed" if is_closed else "Reopened"
        audit_log.record(by=moderator, subject=league, text=f"{done} the club: {reason}")


def hand_over(*, moderator: Player, league: League, member_id: int, reason: str) -> None:
    """For a club whose owner is out of reach, since no organiser can take their place."""
    with roster.changing(league):
        member = roster.member_of(league, member_id)
        roster.make_owner(member)
        text = f"Made “{member.shown_name}” the owner: {reason}"
        audit_log.record(by=moderator, subject=league, text=text)


def former_places(league: League) -> QuerySet[SeasonPlace]:
    """The rows of past seasons whose names no membership keeps up to date."""
    places = SeasonPlace.objects.filter(season__league=league, player__is_banned=False)
    return places.exclude(player__in=roster.seats(league).values("player"))


def _rename_league(league: League, name: str) -> None:
    with roster.changing(league):
        League.objects.filter(pk=league.pk).update(name=name)


def _rename_season(season: Season, name: str) -> None:
    with roster.changing(season.league):
        Season.objects.filter(pk=season.pk).update(name=name)


def _rename_member(member: Membership, name: str) -> None:
    with roster.changing(member.league):
        roster.set_name(member, name)
        leagues.tell_watchers(member.player_id)


def _rename_former(place: SeasonPlace, name: str) -> None:
    with roster.changing(league := place.season.league):
        theirs = SeasonPlace.objects.filter(season__league=league, player=place.player_id)
        theirs.exclude(player=None).update(name=name)


def _find_league(player: Player | None, public_id: str) -> League | None:
    """By its id for a member, and by its invitation for whoever has that."""
    own = leagues.leagues_of(player).filter(key=public_id).first()
    return own or League.objects.filter(invitation=public_id, closed_at=None).first()


def _find_season(player: Player | None, key: str) -> Season | None:
    return Season.objects.filter(key=key, league__in=leagues.leagues_of(player)).first()


def _find_member(player: Player | None, public_id: str) -> Membership | None:
    seen = roster.active().filter(league__in=leagues.leagues_of(player))
    return seen.filter(pk=_number(public_id)).first()


def _find_former(player: Player | None, public_id: str) -> SeasonPlace | None:
    seen = SeasonPlace.objects.filter(season__league__in=leagues.leagues_of(player))
    place = seen.filter(pk=_number(public_id)).first()
    return place and former_places(place.season.league).filter(pk=place.pk).first()


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= _MOST_ID_DIGITS else 0


KINDS = (
    labels.Kind(
        name="club",
        title="Club",
        model=League,
        field="name",
        find=_find_league,
        where=lambda league: "Its pages, invitation and tournaments",
        rename=_rename_league,
    ),
    labels.Kind(
        name="season",
        title="Season",
        model=Season,
        field="name",
        find=_find_season,
        where=lambda season: f"The club {season.league}",
        rename=_rename_season,
    ),
    labels.Kind(
        name="member",
        title="Member of a club",
        model=Membership,
        field="name",
        find=_find_member,
        where=lambda member: f"The club {member.league}",
        rename=_rename_member,
    ),
    labels.Kind(
        name="former-member",
        title="Former member of a club",
        model=SeasonPlace,
        field="name",
        find=_find_former,
        where=lambda place: f"Past seasons of the club {place.season.league}",
        rename=_rename_former,
    ),
)
