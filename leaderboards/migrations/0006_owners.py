from typing import Any

from django.db import migrations
from django.db.models import Min

OWNER = 2


def name_owners(apps: Any, schema_editor: Any) -> None:
    """Until now the owner was whoever had been a member longest."""
    members = apps.get_model("leaderboards", "Membership").objects.using(
        schema_editor.connection.alias
    )
    oldest = members.filter(is_removed=False).values("league").annotate(first=Min("pk"))
    members.filter(pk__in=oldest.values("first")).update(role=OWNER)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0005_clubs")]

    operations = [migrations.RunPython(name_owners, migrations.RunPython.noop)]
