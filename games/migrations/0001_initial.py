import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.run


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("date", models.DateField()),
                ("title", models.CharField(blank=True, default="", max_length=60)),
                (
                    "void_reason",
                    models.CharField(
                        blank=True,
                        default="",
                        help_text="If set, the day counts for nothing.",
                        max_length=200,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dailies",
            },
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("deck", models.TextField()),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("layout_digest", models.CharField(editable=False, max_length=32)),
                (
                    "number",
                    models.PositiveIntegerField(
                        null=True, unique=True, verbose_name="Microsoft number"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("won", "Winnable"),
                            ("lost", "Unwinnable"),
                            ("unknown", "Undecided"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "states",
                    models.PositiveBigIntegerField(default=0, verbose_name="positions searched"),
                ),
                ("cpu_ms", models.FloatField(default=0, verbose_name="search time (ms)")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("shuffle", "Shuffled here"),
                            ("import", "Imported"),
                            ("number", "By number"),
                        ],
                        default="shuffle",
                        max_length=8,
                    ),
                ),
                (
                    "review",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Not reviewed"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                        ],
                        default="",
                        max_length=8,
                    ),
                ),
                ("note", models.TextField(blank=True, default="")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="FreeGame",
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
                        help_text="Chosen by the browser.", max_length=32, unique=True
                    ),
                ),
                ("line", models.TextField()),
                ("is_won", models.BooleanField()),
                ("assisted", models.BooleanField()),
                ("ms", models.PositiveBigIntegerField()),
                ("moves", models.PositiveIntegerField()),
                ("received_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Hint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("line", models.TextField(help_text="The moves made so far.")),
                (
                    "verdict",
                    models.CharField(default="", help_text="Empty until answered.", max_length=8),
                ),
                (
                    "solution",
                    models.TextField(default="", help_text="The moves that win from there."),
                ),
                (
                    "back_to",
                    models.PositiveIntegerField(
                        help_text="If lost: the longest start of the line that is known to be winnable.",
                        null=True,
                    ),
                ),
                ("asked_at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Run",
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
                        default=games.models.run.new_key, editable=False, max_length=16, unique=True
                    ),
                ),
                (
                    "is_spare",
                    models.BooleanField(
                        default=False,
                        help_text="A merge gave its player an earlier run of the same daily.",
                    ),
                ),
                (
                    "keeps_rank",
                    models.BooleanField(
                        default=False,
                        help_text="It became spare after its board had closed, and stays on it.",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("playing", "Playing"), ("won", "Won"), ("given_up", "Given Up")],
                        default="playing",
                        max_length=8,
                    ),
                ),
                ("assisted", models.BooleanField(default=False)),
                (
                    "started_at",
                    models.DateTimeField(help_text="When the cards were first sent.", null=True),
                ),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "seq",
                    models.PositiveIntegerField(
                        default=0, help_text="The number of steps in the log."
                    ),
                ),
                ("log", models.TextField(default="", help_text="Every step, as ms:move.")),
                (
                    "finish",
                    models.TextField(
                        default="", help_text="The moves that the server played to end it."
                    ),
                ),
                ("ms", models.PositiveBigIntegerField(null=True)),
                (
                    "moves",
                    models.PositiveIntegerField(
                        help_text="The length of the final line.", null=True
                    ),
                ),
                (
                    "timing",
                    models.CharField(
                        choices=[
                            ("on_time", "On Time"),
                            ("late", "Begun on the day, and ended after its ranking closed"),
                            ("archive", "Begun after the day"),
                        ],
                        default="",
                        help_text="Set at the end.",
                        max_length=8,
                    ),
                ),
                (
                    "review",
                    models.CharField(
                        choices=[
                            ("", "Nothing to review"),
                            ("flagged", "Flagged, and still ranked"),
                            ("held", "Held"),
                            ("hidden", "Hidden"),
                            ("cleared", "Cleared"),
                        ],
                        default="",
                        max_length=8,
                    ),
                ),
                (
                    "signs",
                    models.CharField(
                        default="", help_text="What fair play noticed.", max_length=100
                    ),
                ),
                (
                    "line_digest",
                    models.CharField(default="", help_text="Finds copied lines.", max_length=16),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="ProvedDeal",
            fields=[
                (
                    "deal_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="games.deal",
                    ),
                ),
                ("proof", models.TextField()),
                (
                    "par",
                    models.PositiveSmallIntegerField(help_text="The number of moves in the proof."),
                ),
                ("grade", models.PositiveSmallIntegerField(help_text="From 1, easy, to 5, hard.")),
                (
                    "is_public",
                    models.BooleanField(
                        default=False,
                        help_text="Free play has it, so it is never a daily. Settled when it is made.",
                    ),
                ),
                (
                    "is_raced",
                    models.BooleanField(
                        default=False, help_text="A race had it, so it is never a daily."
                    ),
                ),
                ("times_served", models.PositiveIntegerField(default=0)),
            ],
            bases=("games.deal",),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(fields=["game", "verdict"], name="deal_by_verdict"),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                fields=("game", "layout_digest"), name="one_deal_per_layout"
            ),
        ),
        migrations.AddField(
            model_name="freegame",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="free_games",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="hint",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="daily",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="runs",
                to="games.daily",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="runs",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="race",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="runs",
                to="games.race",
            ),
        ),
        migrations.AddField(
            model_name="sighting",
            name="deal",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="games.deal"),
        ),
        migrations.AddField(
            model_name="sighting",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="deal",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="race",
                to="games.proveddeal",
            ),
        ),
        migrations.AddConstraint(
            model_name="proveddeal",
            constraint=models.CheckConstraint(
                condition=models.Q(("proof", ""), _negated=True), name="proof_is_not_empty"
            ),
        ),
        migrations.AddConstraint(
            model_name="proveddeal",
            constraint=models.CheckConstraint(
                condition=models.Q(("grade__range", (1, 5))), name="grade_1_to_5"
            ),
        ),
        migrations.AddField(
            model_name="hint",
            name="deal",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="games.proveddeal"
            ),
        ),
        migrations.AddField(
            model_name="freegame",
            name="deal",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, to="games.proveddeal"
            ),
        ),
        migrations.AddField(
            model_name="daily",
            name="deal",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="daily",
                to="games.proveddeal",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_spare", False)),
                fields=("player", "daily"),
                name="one_run_per_daily",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("player", "race"), name="one_run_per_race"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("daily", None), ("race__isnull", False)),
                    models.Q(("daily__isnull", False), ("race", None)),
                    _connector="OR",
                ),
                name="run_of_daily_or_race",
            ),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("player", "deal"), name="one_sighting"),
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("date", "game"), name="one_deal_a_day"),
        ),
    ]
