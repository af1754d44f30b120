"""The database's shape at the migrations that a backup records."""

from collections.abc import Collection, Iterable
from typing import Any

from django.core.management import call_command
from django.core.management.sql import emit_pre_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model

Models = dict[str, type[Model]]


def applied() -> list[str]:
    return sorted(map(_name, MigrationRecorder(connection).applied_migrations()))


def unknown(migrations: Collection[str]) -> list[str]:
    """The migrations that this release does not have."""
    on_disk = MigrationLoader(None).disk_migrations
    known = {_name(key) for own, found in on_disk.items() for key in (own, *found.replaces)}
    return sorted(set(migrations) - known)


def models_at(migrations: Collection[str]) -> Models:
    loader = MigrationLoader(connection)
    return _with_tables(loader.project_state(_nodes(loader, migrations)))


def build(migrations: Collection[str]) -> Models:
    """Makes the tables in an empty database. No signal is sent, so no trigger or role is made."""
    executor = MigrationExecutor(connection, _after_each_step)
    wanted = set(_nodes(executor.loader, migrations))
    leaves = executor.loader.graph.leaf_nodes()
    plan = [s for s in executor.migration_plan(leaves) if (s[0].app_label, s[0].name) in wanted]
    return _with_tables(executor.migrate(leaves, plan))


def migrate_on() -> None:
    executor = MigrationExecutor(connection, _after_each_step)
    leaves = executor.loader.graph.leaf_nodes()
    if plan := executor.migration_plan(leaves):
        # Content types follow a renamed model by this signal.
        emit_pre_migrate_signal(0, False, connection.alias, plan=plan)
        executor.migrate(leaves, plan)
    # With nothing left to apply, this renews the permissions, the roles and the triggers.
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _after_each_step(action: str, *args: Any) -> None:
    # The migrations share one transaction, and PostgreSQL alters no table with checks pending.
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _nodes(loader: MigrationLoader, migrations: Collection[str]) -> list[tuple[str, str]]:
    def is_applied(key: tuple[str, str], replaces: Iterable[tuple[str, str]]) -> bool:
        parts = [_name(part) in migrations for part in replaces]
        return _name(key) in migrations or (bool(parts) and all(parts))

    return [
        key for key, node in loader.graph.nodes.items() if node and is_applied(key, node.replaces)
    ]


def _name(key: tuple[str, str]) -> str:
    return ".".join(key)


def _with_tables(state: ProjectState) -> Models:
    found = state.apps.get_models(include_auto_created=True)
    real = [model for model in found if model._meta.managed and not model._meta.proxy]
    return dict(sorted((model._meta.label_lower, model) for model in real))
