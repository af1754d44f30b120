import secrets
from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.db import models

from games.models.daily import Daily
from games.models.deal import ProvedDeal, name_of_game
from games.models.duel import Duel
from games.models.race import Race
from games.models.tournament import Round

ContestRow = Daily | Duel | Race | Round


class Step(NamedTuple):
    """A move, `undo` or `restart`, and the run's clock when it reached the server."""

    ms: int
    text: str


def write_steps(steps: Iterable[Step]) -> str:
    return "".join(f"{ms}:{text} " for ms, text in steps)


def read_steps(log: str) -> list[Step]:
    entries = (entry.split(":") for entry in log.split())
    return [Step(int(ms), text) for ms, text in entries]


def new_key() -> str:
    return secrets.token_hex(8)


class Run(models.Model):
    """One player's attempt at a contest, such as a daily, a duel or a race."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        WON = "won"
        GIVEN_UP = "given_up"

    class Timing(models.TextChoices):
        ON_TIME = "on_time"
        LATE = "late", "Begun on the day, and ended after its ranking closed"
        ARCHIVE = "archive", "Begun after the day"

    class Review(models.TextChoices):
        NONE = "", "Nothing to review"
        FLAGGED = "flagged", "Flagged, and still ranked"
        HELD = "held", "Held"
        HIDDEN = "hidden", "Hidden"
        CLEARED = "cleared", "Cleared"

    # The reviews that keep a run from everyone but its player.
    WITHHELD = (Review.HELD, Review.HIDDEN)

    # The foreign keys to contests. A run has exactly one of them. See `games.runs.contest`.
    CONTESTS = ("daily", "race", "duel", "round")
    # For `select_related`.
    DEALS = tuple(f"{kind}__deal" for kind in CONTESTS)

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="runs", db_index=False
    )
    daily = models.ForeignKey(Daily, on_delete=models.PROTECT, related_name="runs", null=True)
    race = models.ForeignKey(Race, on_delete=models.CASCADE, related_name="runs", null=True)
    duel = models.ForeignKey(Duel, on_delete=models.CASCADE, related_name="runs", null=True)
    round = models.ForeignKey(Round, on_delete=models.CASCADE, related_name="runs", null=True)
    is_spare = models.BooleanField(
        default=False, help_text="A merge gave its player an earlier run of the same daily."
    )
    keeps_rank = models.BooleanField(
        default=False, help_text="It became spare after its board had closed, and stays on it."
    )
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    assisted = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True, help_text="When the cards were first sent.")
    finished_at = models.DateTimeField(null=True)
    seq = models.PositiveIntegerField(default=0, help_text="The number of steps in the log.")
    log = models.TextField(default="", help_text="Every step, as ms:move.")
    finish = models.TextField(default="", help_text="The moves that the server played to end it.")
    ms = models.PositiveBigIntegerField(null=True)
    moves = models.PositiveIntegerField(null=True, help_text="The length of the final line.")
    timing = models.CharField(max_length=8, choices=Timing, default="", help_text="Set at the end.")
    review = models.CharField(max_length=8, choices=Review, default=Review.NONE)
    signs = models.CharField(max_length=100, default="", help_text="What fair play noticed.")
    line_digest = models.CharField(max_length=16, default="", help_text="Finds copied lines.")
    is_copied = models.BooleanField(
        default=False, db_default=False, help_text="It is assisted for following a shown line."
    )
    copy_evidence = models.JSONField(null=True, help_text="Kept if a moderator overrules it.")
    is_believable = models.BooleanField(
        default=False, db_default=False, help_text="Its player's duels vouch for its time."
    )
    is_searched = models.BooleanField(
        default=False, db_default=False, help_text="The worker has looked for its mistakes."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "daily"],
                condition=models.Q(is_spare=False),
                name="one_run_per_daily",
            ),
            models.UniqueConstraint(
                fields=["player", "race"],
                condition=models.Q(is_spare=False),
                name="one_run_per_race",
            ),
            models.CheckConstraint(
                condition=models.Q(daily__isnull=False, race=None, duel=None, round=None)
                | models.Q(daily=None, race__isnull=False, duel=None, round=None)
                | models.Q(daily=None, race=None, duel__isnull=False, round=None)
                | models.Q(daily=None, race=None, duel=None, round__isnull=False),
                name="run_of_one_contest",
            ),
        ]
        indexes = [
            # The constraints leave spare runs out, so they cannot find all of a player's.
            # Streaks are counted from this alone, without reading rows that hold a long log.
            models.Index(fields=["player", "daily", "status", "timing"], name="run_by_player"),
            models.Index(fields=["player", "finished_at", "id"], name="run_by_ending"),
            models.Index(
                fields=["player", "id"],
                condition=models.Q(duel__isnull=False),
                name="duel_run_by_player",
            ),
            models.Index(
                fields=["started_at"], condition=models.Q(finished_at=None), name="unended_runs"
            ),
            models.Index(fields=["ms", "id"], name="run_by_time"),
            models.Index(fields=["review"], name="run_by_review"),
            models.Index(fields=["line_digest"], name="run_by_line"),
            models.Index(
                fields=["id"],
                condition=models.Q(is_searched=False, finished_at__isnull=False),
                name="run_to_search",
            ),
        ]

    def __str__(self) -> str:
        return f"Run {self.key}"

    @property
    def kind(self) -> str:
        return next(kind for kind in self.CONTESTS if getattr(self, f"{kind}_id"))

    @property
    def contest(self) -> ContestRow:
        contest: ContestRow = getattr(self, self.kind)
        return contest

    @property
    def deal(self) -> ProvedDeal:
        deal = self.contest.deal
        assert deal is not None  # a round has no runs until it has its deal
        return deal

    @property
    def is_over(self) -> bool:
        return self.status != Run.Status.PLAYING

    @property
    def winning_ms(self) -> int | None:
        """The time of its win. A win that a moderator has hidden is no win."""
        is_won = self.status == Run.Status.WON and self.review != Run.Review.HIDDEN
        return self.ms if is_won else None

    @property
    def contest_name(self) -> str:
        """For staff, in English."""
        return str(self.daily) if self.daily else f"{name_of_game(self.deal.game)}, a {self.kind}"

    def steps(self) -> list[Step]:
        return read_steps(self.log)


# The columns that may hold a run's variant. All but one are null.
GAME_COLUMNS = [
    f"{kind}__game" if kind == "daily" else f"{kind}__deal__game" for kind in Run.CONTESTS
]


class OpenedReplay(models.Model):
    """A player was shown a line of a deal while others could still play it for a rank."""

    # The row outlives its viewer, since the line has still been shown.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.SET_NULL,
        null=True,
        related_name="opened_replays",
    )
    deal = models.ForeignKey(ProvedDeal, on_delete=models.CASCADE, related_name="+")
    run = models.ForeignKey(
        Run, on_delete=models.CASCADE, null=True, related_name="+", help_text="Null for the solver."
    )
    opened_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Opened replay {self.pk}"
