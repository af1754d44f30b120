import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import LONGEST_LABEL
from games.models.deal import ProvedDeal

LONGEST_NAME = 60


def new_tournament_key() -> str:
    return secrets.token_hex(6)


class Tournament(models.Model):
    """A series of rounds. Its key is the invitation."""

    key = models.CharField(max_length=12, unique=True, default=new_tournament_key, editable=False)
    name = models.CharField(max_length=LONGEST_NAME, help_text="Empty for the site's weekly one.")
    director = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="directed"
    )
    is_public = models.BooleanField(default=False, help_text="The site's own, listed for everyone.")
    starts_at = models.DateTimeField(help_text="As planned.")
    break_seconds = models.PositiveSmallIntegerField()
    repeats_weekly = models.BooleanField(default=False)
    zone = models.CharField(max_length=64, help_text="Whose clock a weekly one follows.")
    series = models.CharField(max_length=12, db_index=True, help_text="The first week's key.")
    next_at = models.DateTimeField(null=True, help_text="Of the next round, until its countdown.")
    is_paused = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True)
    is_cancelled = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False, help_text="A moderator has taken it down.")
    version = models.PositiveIntegerField(default=0, help_text="Rises with each change.")

    class Meta:
        indexes = [
            models.Index(
                fields=["starts_at"], condition=models.Q(is_public=True), name="public_tournaments"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return self.name or _("The weekly tournament")

    @property
    def is_under_way(self) -> bool:
        """Whether it has begun, or will within a minute."""
        soon = timezone.now() + timedelta(minutes=1)
        return not self.ended_at and (not self.next_at or min(self.starts_at, self.next_at) < soon)


class Round(models.Model):
    """One deal of a tournament, which opens for all entrants at once."""

    class Fault(models.TextChoices):
        """Why the director's own deal is not used."""

        LOST = "lost"
        UNKNOWN = "unknown"
        RESERVED = "reserved"
        LATE = "late"

    tournament = models.ForeignKey(
        Tournament, on_delete=models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=32)
    grade = models.PositiveSmallIntegerField(null=True, help_text="Null for any.")
    seconds = models.PositiveIntegerField()
    added_seconds = models.PositiveIntegerField(default=0, help_text="Of `seconds`, by extending.")
    deal = models.ForeignKey(ProvedDeal, on_delete=models.PROTECT, null=True, related_name="rounds")
    given_deck = models.TextField(default="", help_text="The director's own deal.")
    given_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="given_rounds"
    )
    given_fault = models.CharField(max_length=8, choices=Fault, default="")
    opens_at = models.DateTimeField(null=True, help_text="Set when its countdown begins.")
    closed_at = models.DateTimeField(null=True)
    is_void = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round")]
        indexes = [
            models.Index(
                fields=["deal"], condition=models.Q(closed_at=None), name="unclosed_rounds"
            )
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of tournament {self.tournament_id}"

    @property
    def closes_at(self) -> datetime:
        assert self.opens_at is not None
        return self.opens_at + timedelta(seconds=self.seconds)

    @property
    def planned_seconds(self) -> int:
        return self.seconds - self.added_seconds

    @property
    def is_given(self) -> bool:
        return bool(self.given_deck) and not self.given_fault


class Entrants(models.QuerySet["Entrant"]):
    def listed(self) -> "Entrants":
        return self.filter(is_removed=False, is_banned=False)

    def expected(self) -> "Entrants":
        """Those whom a round waits for."""
        return self.listed().filter(player__isnull=False, is_spare=False, has_left=False)


class Entrant(models.Model):
    """A row of a tournament's table. It outlives its player, so that nobody else's place moves."""

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="entrants")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="entries"
    )
    name = models.CharField(max_length=LONGEST_LABEL, help_text="Emptied if the player is deleted.")
    joined_at = models.DateTimeField(auto_now_add=True)
    has_left = models.BooleanField(default=False, help_text="They keep their points.")
    is_removed = models.BooleanField(default=False)
    is_banned = models.BooleanField(default=False, help_text="As their player is, or last was.")
    is_spare = models.BooleanField(default=False, help_text="A merge gave its player two entries.")
    has_played = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(default=1)
    points = models.PositiveIntegerField(default=0)
    wins = models.PositiveSmallIntegerField(default=0)
    win_ms = models.PositiveIntegerField(default=0)

    objects = Entrants.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=models.Q(is_spare=False),
                name="one_entry_each",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Score(models.Model):
    """An entrant's result in a round. It is made with their run, and filled in at the close."""

    class Outcome(models.TextChoices):
        PENDING = "pending"
        WON = "won"
        HELD = "held", "A win that counts as unfinished until it is cleared"
        UNFINISHED = "unfinished"
        IDLE = "idle", "No move was made"
        HIDDEN = "hidden", "A moderator hid the run"

    round = models.ForeignKey(
        Round, on_delete=models.CASCADE, related_name="scores", db_index=False
    )
    entrant = models.ForeignKey(Entrant, on_delete=models.CASCADE, related_name="scores")
    run = models.OneToOneField(
        "games.Run", on_delete=models.SET_NULL, null=True, related_name="round_score"
    )
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.PENDING)
    percent = models.PositiveSmallIntegerField(default=0, help_text="The furthest progress.")
    ms = models.PositiveIntegerField(default=0, help_text="When that was first reached.")
    moves = models.PositiveIntegerField(default=0)
    knew_deal = models.BooleanField(default=False, help_text="They gave it, and are unranked.")
    place = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_score_each")]

    def __str__(self) -> str:
        return f"Score {self.pk}"

    @property
    def is_shown(self) -> bool:
        """Whether they took part, by a run that no moderator has hidden."""
        return self.outcome in (Score.Outcome.WON, Score.Outcome.HELD, Score.Outcome.UNFINISHED)
