"""What a director asks for, and the checks of it."""

import re
from datetime import datetime, timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Field, Schema

from games import dealfiles, engine
from games.common import days
from games.models.tournament import Round

MOST_ROUNDS = 10
SHORTEST_ROUND, LONGEST_ROUND = 60, 3600
_LONGEST_BOARD = 4000
_FURTHEST = timedelta(days=366)
# A start that has only just passed means "now".
_SLACK = timedelta(minutes=2)


class RoundPlan(Schema):
    game: str = Field(max_length=32)
    seconds: int = Field(ge=SHORTEST_ROUND, le=LONGEST_ROUND)
    grade: int | None = Field(default=None, ge=1, le=5, description="Null for any.")
    deal: str = Field(
        default="",
        max_length=_LONGEST_BOARD,
        description="The director's own: a board in any format that curators can import, or a "
        "Microsoft number.",
    )
    keeps_deal_of: int | None = Field(
        default=None, description="In a change: the round whose own deal this one keeps."
    )


class TournamentPlan(Schema):
    name: str = Field(max_length=1000)
    starts_at: datetime = Field(description="Without an offset, it is a time in `zone`.")
    rounds: list[RoundPlan] = Field(min_length=1, max_length=MOST_ROUNDS)
    break_seconds: int = Field(default=20, ge=5, le=3600, description="Between the rounds.")
    repeats_weekly: bool = False
    zone: str | None = Field(default=None, max_length=64, description="The site's, if null.")
    is_public: bool = Field(default=False, description="For curators: lists it for everyone.")
    club: str | None = Field(default=None, max_length=32, description="The id of its club.")


def zone_of(plan: TournamentPlan) -> str:
    if plan.zone and not days.is_zone(plan.zone):
        raise ValidationError(_("This site does not know your device’s time zone."))
    return plan.zone or str(settings.TIME_ZONE)


def start_of(plan: TournamentPlan, zone: str) -> datetime:
    now, start = timezone.now(), plan.starts_at
    with timezone.override(zone):
        start = start if timezone.is_aware(start) else timezone.make_aware(start)
    if start < now - _SLACK:
        raise ValidationError(_("That start has already passed."))
    if start > now + _FURTHEST:
        raise ValidationError(_("A tournament starts within a year."))
    return max(start, now)


def rounds_of(plan: TournamentPlan) -> list[Round]:
    """Unsaved, and as yet of no tournament."""
    rounds = []
    for number, each in enumerate(plan.rounds, start=1):
        round = Round(number=number, game=each.game, grade=each.grade, seconds=each.seconds)
        try:
            if each.game not in settings.GAMES:
                raise ValidationError(_("This site has no such game."))
            if each.deal.strip():
                entry = _read_deal(each.deal, engine.get_variant(each.game))
                round.given_deck, round.grade = " ".join(entry.deck), None
        except ValidationError as error:
            where = {"number": number, "cause": error.messages[0]}
            raise ValidationError(_("Round %(number)d: %(cause)s") % where) from None
        rounds.append(round)
    return rounds


def _read_deal(text: str, variant: engine.Variant) -> dealfiles.Entry:
    # The form asks for a Microsoft number, so here a bare one is not ambiguous.
    if re.fullmatch(r"#?\s*\d{1,3}([ ,.]?\d{3})*", text.strip()):
        text = "ms" + re.sub(r"\D", "", text)
    try:
        found = [
            each for _line, each in dealfiles.read_deals(text.encode(errors="replace"), variant)
        ]
    except dealfiles.RefusedFileError:
        raise ValidationError(_("That is neither a board nor a Microsoft number.")) from None
    if fault := next((each for each in found if isinstance(each, dealfiles.Fault)), None):
        raise ValidationError(_("The deal cannot be read: %(cause)s.") % {"cause": fault.cause})
    entries = [each for each in found if isinstance(each, dealfiles.Entry)]
    if len(entries) != 1:
        raise ValidationError(_("A round takes one deal."))
    if entries[0].game != variant.slug:
        name = engine.get_variant(entries[0].game).name
        raise ValidationError(_("That is a deal of %(game)s.") % {"game": name})
    return entries[0]
