import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import leaderboards.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "daily",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.daily",
                    ),
                ),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("everyone", models.IntegerField(default=0)),
                ("signed_in", models.IntegerField(default=0)),
                (
                    "leaders",
                    models.TextField(default="", help_text="The players who score points, by id."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GuestWin",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=leaderboards.models.new_league_key,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "invitation",
                    models.CharField(
                        default=leaderboards.models.new_invitation, max_length=24, unique=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "is_removed",
                    models.BooleanField(
                        default=False,
                        help_text="Kept until the link is renewed, so that the old one fails them.",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="leaderboards.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("league", "player"), name="one_membership")
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        serialize=False,
                        to="games.run",
                    ),
                ),
                ("assisted", models.BooleanField()),
                ("ms", models.PositiveBigIntegerField()),
                ("moves", models.PositiveIntegerField()),
                ("finished_at", models.DateTimeField()),
                ("time_bucket", models.IntegerField()),
                ("moves_bucket", models.IntegerField()),
                ("everyone", models.BooleanField(help_text="False while its player hides.")),
                ("signed_in", models.BooleanField()),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="leaderboards.board",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "board"], name="result_by_player"),
                    models.Index(
                        condition=models.Q(("everyone", True)),
                        fields=["board", "time_bucket", "ms", "moves", "finished_at", "run_id"],
                        name="result_everyone_by_time",
                    ),
                    models.Index(
                        condition=models.Q(("everyone", True)),
                        fields=["board", "moves_bucket", "ms", "finished_at", "run_id"],
                        name="result_everyone_by_moves",
                    ),
                    models.Index(
                        condition=models.Q(("signed_in", True)),
                        fields=["board", "time_bucket", "ms", "moves", "finished_at", "run_id"],
                        name="result_signed_in_by_time",
                    ),
                    models.Index(
                        condition=models.Q(("signed_in", True)),
                        fields=["board", "moves_bucket", "ms", "finished_at", "run_id"],
                        name="result_signed_in_by_moves",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ordering",
                    models.CharField(choices=[("time", "Time"), ("moves", "Moves")], max_length=5),
                ),
                ("bucket", models.IntegerField()),
                ("everyone", models.IntegerField()),
                ("signed_in", models.IntegerField()),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="leaderboards.board",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("board", "ordering", "bucket"), name="one_tally"
                    )
                ],
            },
        ),
    ]
