from django.apps import AppConfig
from django.db.models.signals import post_migrate

from config import features
from config.operations import sqlite_statistics


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import checks  # noqa: F401 (the checks register themselves)

        for module in ("receivers", "contest", "admin"):
            features.load(module)
        post_migrate.connect(sqlite_statistics.install)
