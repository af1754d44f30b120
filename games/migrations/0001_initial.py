import django.contrib.auth.models
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.race
import games.models.run


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Alarm",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("mail_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("report", models.JSONField(help_text="Empty until the work is done.", null=True)),
                (
                    "notes",
                    models.JSONField(help_text="The searches so far, to go on from.", null=True),
                ),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                (
                    "turn",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The next slice of work. A task that names another one is dropped.",
                    ),
                ),
                (
                    "queued_at",
                    models.DateTimeField(
                        help_text="When a task was last sent or begun.", null=True
                    ),
                ),
                (
                    "unanswered",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="How many tasks were sent since a worker last ended one.",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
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
                (
                    "is_pinned",
                    models.BooleanField(default=False, help_text="A person chose this day's deal."),
                ),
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
                            ("order", "Ordered"),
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
                ("review_note", models.CharField(blank=True, default="", max_length=500)),
                ("note", models.TextField(blank=True, default="")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="DealImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="file")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("preview", "Waiting to be confirmed"),
                            ("solving", "Being solved"),
                            ("done", "Done"),
                            ("stopped", "Stopped"),
                        ],
                        default="reading",
                        max_length=8,
                    ),
                ),
                (
                    "turn",
                    models.PositiveIntegerField(
                        default=0, help_text="Only one task gets each turn."
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "import",
                "permissions": [("export_deals", "Can export deals")],
                "default_permissions": ["add", "view"],
            },
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, verbose_name="when"
                    ),
                ),
                ("actor_name", models.CharField(max_length=200, verbose_name="who")),
                ("text", models.TextField(verbose_name="what")),
                ("subject", models.CharField(max_length=200, verbose_name="to what")),
                ("subject_model", models.CharField(default="", max_length=100)),
                ("subject_id", models.CharField(default="", max_length=64)),
                ("admin_entry", models.PositiveBigIntegerField(null=True, unique=True)),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="FailedTask",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("task", models.CharField(max_length=100)),
                ("error", models.CharField(max_length=300)),
                (
                    "failed_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
            options={
                "default_permissions": (),
            },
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
                (
                    "log",
                    models.TextField(
                        default="", help_text="Every step as ms:move, if the browser sent them."
                    ),
                ),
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
            name="ImportLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="Its line in the file.")),
                ("facts", models.JSONField(default=dict, help_text="The deal as it was read.")),
                (
                    "is_repeat",
                    models.BooleanField(
                        default=False, help_text="An earlier line has this layout."
                    ),
                ),
                ("is_settled", models.BooleanField(default=False)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("new", "To be solved"),
                            ("added", "Added"),
                            ("duplicate", "Duplicate"),
                            ("unwinnable", "Unwinnable"),
                            ("unknown", "Undecided"),
                            ("error", "Not read"),
                        ],
                        default="new",
                        max_length=10,
                    ),
                ),
                ("remark", models.TextField(default="")),
                (
                    "refusal",
                    models.TextField(
                        default="", help_text="Why it does not get the day that it names."
                    ),
                ),
                (
                    "deal_number",
                    models.PositiveBigIntegerField(help_text="The stored deal's id.", null=True),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Order",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("deals", "New deals of a grade"),
                            ("month", "The gaps of a month"),
                            ("solve", "A longer search"),
                        ],
                        max_length=5,
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("grade", models.PositiveSmallIntegerField(null=True)),
                ("month", models.DateField(help_text="Its first day.", null=True)),
                ("wanted", models.PositiveSmallIntegerField(default=1)),
                ("made", models.PositiveSmallIntegerField(default=0)),
                ("tries", models.PositiveIntegerField(default=0)),
                (
                    "seconds",
                    models.PositiveIntegerField(help_text="How long the solver may work on it."),
                ),
                ("seconds_spent", models.FloatField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "In progress"),
                            ("done", "Done"),
                            ("gave_up", "Gave up"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=9,
                    ),
                ),
                ("next_turn_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("placed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "process",
                    models.CharField(
                        choices=[("worker", "Worker"), ("hints", "Hint worker"), ("beat", "Beat")],
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "permissions": [("view_health", "Can see the site's health")],
                "default_permissions": (),
            },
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
                ("last_call_ends_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "about",
                    models.CharField(choices=[("run", "Run"), ("name", "Name")], max_length=4),
                ),
                (
                    "name",
                    models.CharField(default="", help_text="The name reported.", max_length=24),
                ),
                ("note", models.CharField(default="", max_length=300)),
                ("is_open", models.BooleanField(db_index=True, default=True)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Room",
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
                        default=games.models.race.new_room_key,
                        editable=False,
                        max_length=12,
                        unique=True,
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("restore", "Restored the run"),
                            ("hide", "Hid the run"),
                            ("rename", "Renamed the player"),
                            ("keep_name", "Let the name stand"),
                            ("ban", "Banned the player"),
                            ("unban", "Lifted the ban"),
                        ],
                        max_length=9,
                    ),
                ),
                (
                    "before",
                    models.CharField(
                        default="", help_text="The earlier name, or state of review.", max_length=24
                    ),
                ),
                ("reason", models.CharField(max_length=300)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("undone_at", models.DateTimeField(null=True)),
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
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "present_until",
                    models.DateTimeField(help_text="Renewed while the room's socket is open."),
                ),
                ("is_ready", models.BooleanField(default=False)),
                ("wins", models.PositiveIntegerField(default=0)),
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
            name="WaitingTitle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("date", models.DateField()),
                ("title", models.CharField(max_length=60)),
            ],
        ),
        migrations.CreateModel(
            name="Competitor",
            fields=[],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "names and bans",
                "proxy": True,
                "default_permissions": ("view", "change"),
                "indexes": [],
                "constraints": [],
            },
            bases=("accounts.player",),
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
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
            model_name="dealimport",
            name="importer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="deal_imports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="deed",
            name="actor",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="deeds",
                to=settings.AUTH_USER_MODEL,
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
            model_name="analysis",
            name="free_game",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, to="games.freegame"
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
            model_name="importline",
            name="deal_import",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lines",
                to="games.dealimport",
            ),
        ),
        migrations.AddField(
            model_name="order",
            name="deal",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="orders",
                to="games.deal",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="room",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="races",
                to="games.room",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="moderator",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rulings",
                to=settings.AUTH_USER_MODEL,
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
            model_name="ruling",
            name="run",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rulings",
                to="games.run",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="games.run"
            ),
        ),
        migrations.AddField(
            model_name="analysis",
            name="run",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, to="games.run"
            ),
        ),
        migrations.CreateModel(
            name="QueuedRun",
            fields=[],
            options={
                "verbose_name": "run to review",
                "verbose_name_plural": "runs to review",
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("games.run",),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="room",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="games.room",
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
        migrations.AddConstraint(
            model_name="waitingtitle",
            constraint=models.UniqueConstraint(fields=("game", "date"), name="one_title_a_day"),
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
        migrations.AddIndex(
            model_name="deed",
            index=models.Index(fields=["subject_model", "subject_id"], name="deeds_by_subject"),
        ),
        migrations.AddIndex(
            model_name="importline",
            index=models.Index(fields=["deal_import", "is_settled", "id"], name="lines_to_settle"),
        ),
        migrations.AddConstraint(
            model_name="order",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "open")),
                fields=("deal",),
                name="one_open_order_per_deal",
            ),
        ),
        migrations.AddConstraint(
            model_name="order",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "open")),
                fields=("game", "month"),
                name="one_open_order_per_month",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["player", "daily"], name="run_by_player"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["review"], name="run_by_review"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["line_digest"], name="run_by_line"),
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
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_spare", False)),
                fields=("player", "race"),
                name="one_run_per_race",
            ),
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
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("reporter", "run", "about", "name"), name="one_report_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="analysis",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("free_game__isnull", False), ("run", None)),
                    models.Q(("free_game", None), ("run__isnull", False)),
                    _connector="OR",
                ),
                name="analysis_of_run_or_free_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("room", "player"), name="one_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("player", "deal"), name="one_sighting"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("room",), name="one_race_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("date", "game"), name="one_deal_a_day"),
        ),
    ]
