from typing import Any

from django.db import migrations, models


def store_results(apps: Any, schema_editor: Any) -> None:
    """Races that have ended keep the places that they show today."""
    for race in apps.get_model("games", "Race").objects.exclude(ended_at=None).iterator():
        listed = race.runs.filter(
            models.Q(is_spare=False) | models.Q(keeps_rank=True), player__is_banned=False
        )
        placed = listed.filter(status="won").exclude(review__in=["held", "hidden"])
        race.wins = sorted(placed.values_list("ms", "moves", "pk"))
        race.starters = listed.count()
        race.save(update_fields=["wins", "starters"])


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="race",
            name="starters",
            field=models.PositiveSmallIntegerField(
                help_text="Once ended: how many raced.", null=True
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="wins",
            field=models.JSONField(
                help_text="Once ended: [ms, moves, run] of each placed win. A run that goes leaves a gap.",
                null=True,
            ),
        ),
        migrations.RunPython(store_results, migrations.RunPython.noop),
    ]
