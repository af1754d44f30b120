from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from games.services import ranking
        from leaderboards import results

        ranking.register(results)
