from django.conf import settings
from django.db import models

from games.models.free_game import FreeGame
from games.models.rating import START_SIGMA
from games.models.run import Run, new_key

# Below the middle of the scale, so that a newcomer's first puzzles are easy ones.
FIRST_RATING = 1000.0
# A puzzle rating is provisional until this many tries have counted.
TRIES_TO_ESTABLISH = 10


class StoredPuzzle(models.Model):
    """A mined puzzle. Its deal is the miner's own shuffle, and is no `Deal`."""

    class Use(models.TextChoices):
        RATED = "rated", "The stream, the rush and the puzzle of the day"
        OFFLINE = "offline", "Sent to browsers with its answers, and so never rated"

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    game = models.CharField(max_length=32)
    rules_digest = models.CharField(
        max_length=16, default="", db_default="", help_text="It is set only under these rules."
    )
    use = models.CharField(max_length=8, choices=Use)
    digest = models.CharField(max_length=32, unique=True, help_text="Of the position.")
    deal_digest = models.CharField(max_length=32, db_index=True, help_text="Of the deck.")
    content = models.JSONField(help_text="`Puzzle.to_json()`, answers included.")
    rating = models.FloatField()
    sigma = models.FloatField(default=200.0, help_text="How uncertain the rating is.")
    tries = models.PositiveIntegerField(default=0, help_text="Those that have moved the rating.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["game", "use", "rating"], name="puzzle_by_rating")]

    def __str__(self) -> str:
        return f"Puzzle {self.key}"


class DayPuzzle(models.Model):
    """The puzzle of a day, which stays once it is chosen."""

    date = models.DateField(unique=True)
    puzzle = models.ForeignKey(StoredPuzzle, on_delete=models.PROTECT, related_name="days")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Puzzle of {self.date}"


class PuzzleRecord(models.Model):
    """How a player stands in one variant's puzzles."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.CASCADE,
        related_name="puzzle_records",
        db_index=False,
    )
    game = models.CharField(max_length=32)
    mu = models.FloatField(default=FIRST_RATING)
    sigma = models.FloatField(default=START_SIGMA, help_text="How uncertain the rating is.")
    tries = models.PositiveIntegerField(default=0, help_text="The rated ones.")
    solved = models.PositiveIntegerField(default=0, help_text="Of the rated tries.")
    seen = models.PositiveIntegerField(default=0, help_text="Puzzles tried, in a rush too.")
    tried_at = models.DateTimeField(null=True)
    current = models.ForeignKey(
        StoredPuzzle,
        on_delete=models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The stream gives this one until it is tried.",
    )
    best_rush = models.PositiveSmallIntegerField(default=0)
    best_rush_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "game"], name="one_puzzle_record_each")
        ]
        indexes = [
            models.Index(fields=["game", "-seen"], name="puzzle_record_by_seen"),
            models.Index(
                fields=["game", "-best_rush", "best_rush_at"],
                condition=models.Q(best_rush__gt=0),
                name="puzzle_record_by_rush",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.value}{'?' * self.is_provisional}"

    @property
    def value(self) -> int:
        """The rating as players see it."""
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.tries < TRIES_TO_ESTABLISH


class PuzzleTry(models.Model):
    """A player's first answer to a puzzle. No later one is rated."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.CASCADE,
        related_name="puzzle_tries",
        db_index=False,
    )
    puzzle = models.ForeignKey(StoredPuzzle, on_delete=models.CASCADE, related_name="+")
    move = models.CharField(max_length=16, help_text="Empty if they asked for the answer.")
    is_solved = models.BooleanField()
    change = models.SmallIntegerField(null=True, help_text="To their rating. Null in a rush.")
    tried_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_try_each")]

    def __str__(self) -> str:
        return f"Try {self.pk}"


class Rush(models.Model):
    """A player's latest rush. The next takes its place, so nobody has two at a time."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+"
    )
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    game = models.CharField(max_length=32)
    ends_at = models.DateTimeField(help_text="A miss brings it forward.")
    current = models.ForeignKey(
        StoredPuzzle,
        on_delete=models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Null if the rush ended before its time.",
    )
    answers = models.JSONField(default=list, help_text="Each as [puzzle's id, move, is solved].")
    best_before = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Rush {self.key}"

    @property
    def score(self) -> int:
        return sum(is_solved for *_, is_solved in self.answers)

    @property
    def misses(self) -> int:
        return len(self.answers) - self.score


class Mistake(models.Model):
    """A position in which a player threw a win away. It is set as a puzzle until they solve it."""

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="mistakes"
    )
    run = models.ForeignKey(
        Run, on_delete=models.CASCADE, null=True, related_name="mistakes", db_index=False
    )
    free_game = models.ForeignKey(
        FreeGame, on_delete=models.CASCADE, null=True, related_name="mistakes", db_index=False
    )
    game = models.CharField(max_length=32)
    step = models.PositiveIntegerField(help_text="Counted from 1 among all steps, undos included.")
    played = models.CharField(max_length=16, help_text="The move that lost.")
    content = models.JSONField(help_text="`Puzzle.to_json()` of the position before that move.")
    misses = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, help_text="After a miss, it rests until then.")
    solved_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["run", "step"], name="one_mistake_per_run_step"),
            models.UniqueConstraint(fields=["free_game", "step"], name="one_mistake_per_free_step"),
            models.CheckConstraint(
                condition=models.Q(run__isnull=False, free_game=None)
                | models.Q(run=None, free_game__isnull=False),
                name="mistake_of_one_game",
            ),
        ]

    def __str__(self) -> str:
        return f"Mistake {self.key}"
