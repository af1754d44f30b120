from django.apps import AppConfig

from config import features


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import checks  # noqa: F401 (the checks register themselves)

        for module in ("receivers", "contest", "admin"):
            features.load(module)
