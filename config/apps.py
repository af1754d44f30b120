from django.apps import AppConfig

from config import features


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import checks  # noqa: F401 (the checks register themselves)
        from config.operations import pulse

        for module in ("receivers", "contest", "admin"):
            features.load(module)
        pulse.keep_pulse()
