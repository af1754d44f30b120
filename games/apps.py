from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.services import player_data, room_players  # noqa: F401 (they receive signals)
