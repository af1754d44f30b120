"""The daily boards, and the standings that are added up from them."""

from django.conf import settings
from django.db import models

from games.models import Daily, Run


class Order(models.TextChoices):
    TIME = "time"
    MOVES = "moves"


# The class keeps its released name, which the API's description shows.
Ordering = Order


class Among(models.TextChoices):
    """A public board. Each is a flag on `Result`, and a count on `Tally` and `Board`."""

    EVERYONE = "everyone"
    SIGNED_IN = "signed_in"
    VERIFIED = "verified"


# A bucket sorts unassisted runs first. The run settles the last tie, so no two share a rank.
SORT_KEYS = {
    Ordering.TIME: ("time_bucket", "ms", "moves", "finished_at", "run_id"),
    Ordering.MOVES: ("moves_bucket", "ms", "finished_at", "run_id"),
}


class Board(models.Model):
    """A daily's leaderboard. Web processes watch `version` to know when to broadcast it."""

    daily = models.OneToOneField(Daily, on_delete=models.CASCADE, primary_key=True)
    version = models.PositiveBigIntegerField(default=0)
    everyone = models.IntegerField(default=0)
    signed_in = models.IntegerField(default=0)
    verified = models.IntegerField(default=0, db_default=0)
    leaders = models.TextField(default="", help_text="The players who score points, by id.")

    def __str__(self) -> str:
        return str(self.daily)


class Result(models.Model):
    """A ranked win, with the run's figures. Only `changes.py` writes or deletes these."""

    run = models.OneToOneField(Run, on_delete=models.DO_NOTHING, primary_key=True)
    board = models.ForeignKey(Board, on_delete=models.DO_NOTHING, db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.DO_NOTHING, db_index=False
    )
    assisted = models.BooleanField()
    ms = models.PositiveBigIntegerField()
    moves = models.PositiveIntegerField()
    finished_at = models.DateTimeField()
    time_bucket = models.IntegerField()
    moves_bucket = models.IntegerField()
    everyone = models.BooleanField(help_text="False while its player hides.")
    signed_in = models.BooleanField()
    verified = models.BooleanField(db_default=False)
    has_tick = models.BooleanField(db_default=False, help_text="Also while its player hides.")

    class Meta:
        indexes = [
            models.Index(fields=["player", "board"], name="result_by_player"),
            *(
                models.Index(
                    fields=["board", *key],
                    condition=models.Q((among, True)),
                    name=f"result_{among}_by_{order}",
                )
                for among in Among.values
                for order, key in SORT_KEYS.items()
            ),
        ]

    def __str__(self) -> str:
        return f"{self.ms} ms in {self.moves} moves"


class Tally(models.Model):
    """How many results are in one bucket, so that a rank never counts a whole board."""

    board = models.ForeignKey(Board, on_delete=models.CASCADE, db_index=False)
    ordering = models.CharField(max_length=5, choices=Ordering)
    bucket = models.IntegerField()
    everyone = models.IntegerField()
    signed_in = models.IntegerField()
    verified = models.IntegerField(db_default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "ordering", "bucket"], name="one_tally")
        ]

    def __str__(self) -> str:
        return f"{self.everyone} in bucket {self.bucket}"


class GuestWin(models.Model):
    """A win that was still a guest's when its board closed, and so stays off the signed-in one."""

    run = models.OneToOneField(Run, on_delete=models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return str(self.run)


class StaleRun(models.Model):
    """A run whose result may be out of date, until the batches that are under way reach it."""

    # Neither unique nor a foreign key, so that noting a run never waits for another change.
    run_id = models.BigIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Run {self.run_id}"


class MedalTable(models.Model):
    """The standings by medals of a week or a month. Only `scoring.py` writes it and its rows."""

    span = models.CharField(max_length=5)
    first_day = models.DateField()
    game = models.CharField(max_length=32, help_text="Empty for all variants.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["span", "first_day", "game"], name="one_medal_table")
        ]

    def __str__(self) -> str:
        return f"The {self.span} from {self.first_day}"


class MedalScore(models.Model):
    """One player's ranked wins in one table."""

    table = models.ForeignKey(MedalTable, on_delete=models.DO_NOTHING, db_index=False)
    # Not a foreign key: a deleted player's row goes when it is counted anew, with its tally.
    player_id = models.BigIntegerField()
    points = models.IntegerField()
    gold = models.SmallIntegerField()
    silver = models.SmallIntegerField()
    bronze = models.SmallIntegerField()
    wins = models.SmallIntegerField()
    is_listed = models.BooleanField(help_text="False while its player hides.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "player_id"], name="one_score")]
        indexes = [
            models.Index(
                fields=["table", "-points", "-gold", "player_id"],
                condition=models.Q(is_listed=True),
                name="score_by_points",
            )
        ]

    def __str__(self) -> str:
        return f"{self.points} points"


class MedalTally(models.Model):
    """How many listed players have the same points, so that a rank never counts a whole table."""

    table = models.ForeignKey(MedalTable, on_delete=models.DO_NOTHING, db_index=False)
    points = models.IntegerField()
    players = models.IntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "points"], name="one_medal_tally")]

    def __str__(self) -> str:
        return f"{self.players} with {self.points} points"


class StaleScore(models.Model):
    """A player's results of that day have changed, and their scores are not yet counted anew."""

    player_id = models.BigIntegerField()
    date = models.DateField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Player {self.player_id} on {self.date}"


class FreezeStart(models.Model):
    """The first day that can earn a freeze. Only a site that is older than freezes has one."""

    date = models.DateField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Freezes from {self.date}"
