from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def schedule_race_ends(apps: Any, schema_editor: Any) -> None:
    """Races that are running get their deadlines."""
    due_work = apps.get_model("games", "DueWork")
    for race in apps.get_model("games", "Race").objects.filter(ended_at=None):
        due_at = race.last_call_ends_at or race.starts_at + timedelta(hours=1)
        due_work.objects.create(job="end_race", subject=race.pk, due_at=due_at)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_race_results"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DueWork",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("job", models.CharField(max_length=32)),
                (
                    "subject",
                    models.BigIntegerField(help_text="The id that the job is called with."),
                ),
                ("due_at", models.DateTimeField(db_index=True)),
                ("claimed_until", models.DateTimeField(null=True)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("job", "subject"), name="one_due_time")
                ],
            },
        ),
        migrations.CreateModel(
            name="OpenedReplay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("opened_at", models.DateTimeField(auto_now_add=True)),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.proveddeal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="opened_replays",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        help_text="Null for the solver.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.run",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(schedule_race_ends, migrations.RunPython.noop),
    ]
