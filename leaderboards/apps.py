from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from games.runs import ranking
        from leaderboards.boards import results

        ranking.register(results)
