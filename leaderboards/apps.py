from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from games.services import ranking
        from leaderboards import receivers, results  # noqa: F401

        ranking.register(results)
