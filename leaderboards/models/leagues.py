"""Leagues, which players know as clubs, with their members, tournaments and seasons."""

import secrets

from django.conf import settings
from django.db import models

from accounts.names import LONGEST_LABEL
from games.models import Run
from games.models.tournament import Entrant, Tournament

LONGEST_LEAGUE_NAME = 40


def new_league_key() -> str:
    return secrets.token_hex(8)


def new_invitation() -> str:
    return secrets.token_hex(12)


class League(models.Model):
    """A private group. Its open pages watch `version` to know when to refresh."""

    key = models.CharField(max_length=16, unique=True, default=new_league_key, editable=False)
    name = models.CharField(max_length=LONGEST_LEAGUE_NAME)
    invitation = models.CharField(max_length=24, unique=True, default=new_invitation)
    version = models.PositiveBigIntegerField(default=0)
    closed_at = models.DateTimeField(null=True, blank=True, help_text="By a moderator.")

    class Meta:
        verbose_name = "club"

    def __str__(self) -> str:
        return self.name


class Role(models.IntegerChoices):
    MEMBER = 0
    ORGANISER = 1
    OWNER = 2


class Membership(models.Model):
    """Ids rise in the order of joining."""

    league = models.ForeignKey(League, on_delete=models.CASCADE, db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    name = models.CharField(
        max_length=LONGEST_LABEL, default="", blank=True, help_text="Empty for the player's own."
    )
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(auto_now_add=True)
    is_removed = models.BooleanField(
        default=False, help_text="Kept until the link is renewed, so that the old one fails them."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_membership"),
            models.UniqueConstraint(
                fields=["league"], condition=models.Q(role=Role.OWNER), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.shown_name} in {self.league}"

    @property
    def shown_name(self) -> str:
        return self.name or self.player.name


class ReturnLink(models.Model):
    """Moves a guest's membership to whoever uses it."""

    member = models.OneToOneField(Membership, on_delete=models.CASCADE)
    made_by = models.ForeignKey(Membership, on_delete=models.CASCADE, related_name="+")
    code = models.CharField(max_length=24, unique=True, default=new_invitation)
    expires_at = models.DateTimeField(help_text="Using the link ends it at once.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The way back for {self.member}"


class CarriedResult(models.Model):
    """A win or a tournament that counts for a member, though an earlier player of theirs has it."""

    member = models.ForeignKey(Membership, on_delete=models.CASCADE)
    run = models.ForeignKey(Run, null=True, on_delete=models.CASCADE, related_name="+")
    entrant = models.ForeignKey(Entrant, null=True, on_delete=models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"An earlier result of {self.member}"


class LeagueTournament(models.Model):
    tournament = models.OneToOneField(
        Tournament, on_delete=models.CASCADE, primary_key=True, related_name="hosting"
    )
    league = models.ForeignKey(League, on_delete=models.CASCADE)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.tournament} of {self.league}"


class Season(models.Model):
    """Its table is worked out when asked for, until it is frozen into `places`."""

    class Counts(models.TextChoices):
        BOTH = "both"
        DAILIES = "dailies"
        TOURNAMENTS = "tournaments"

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="seasons")
    key = models.CharField(max_length=16, unique=True, default=new_league_key, editable=False)
    name = models.CharField(max_length=LONGEST_LEAGUE_NAME)
    first_day = models.DateField()
    last_day = models.DateField()
    games = models.JSONField(default=list, help_text="The variants' slugs. Empty for all.")
    counts = models.CharField(max_length=11, choices=Counts, default=Counts.BOTH)
    best = models.PositiveSmallIntegerField(
        null=True, help_text="How many of each member's results count. Empty for all."
    )
    frozen_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.name} of {self.league}"


class SeasonPlace(models.Model):
    """A row of a frozen table. It outlasts its player, so that nobody else's place changes."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="places")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    name = models.CharField(max_length=LONGEST_LABEL, help_text="Shown once they have left.")
    place = models.PositiveIntegerField()
    points = models.PositiveIntegerField()
    results = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Place {self.place} in {self.season}"
