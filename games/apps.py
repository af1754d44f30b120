from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # They receive the signals about players, in whichever process one is sent.
        from games.services import (  # noqa: F401
            merge_costs,
            moderation,
            player_data,
            reports,
            room_players,
        )
