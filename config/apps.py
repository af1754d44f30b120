from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config import checks, pulse  # noqa: F401 (the checks register themselves)

        pulse.keep_pulse()
