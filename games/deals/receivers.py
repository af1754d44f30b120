from typing import Any

from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from games.deals import rule_changes


@receiver(post_migrate)
def _follow_the_rule_files(sender: Any, using: str, plan: Any = None, **kwargs: Any) -> None:
    """Runs at each start and not in one migration, since the files change between releases."""
    if sender.label != "games" or plan is None:
        return
    executor = MigrationExecutor(connections[using])
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        rule_changes.state_rules()
        rule_changes.drop_outdated()
