"""The path converters `<game:…>`, `<former_game:…>` and `<day:…>`."""

import datetime

from django.conf import settings
from django.urls import register_converter
from django.urls.converters import StringConverter

from games.engine.limits import RESERVED


class GameConverter(StringConverter):
    regex = "[a-z][a-z0-9-]*"

    def to_python(self, value: str) -> str:
        if value not in settings.GAMES:
            raise ValueError(value)
        return value


class FormerGameConverter(StringConverter):
    """Also takes a game that is no longer offered, so that its players can reach their runs."""

    regex = GameConverter.regex

    def to_python(self, value: str) -> str:
        if value in RESERVED:
            raise ValueError(value)
        return value


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> datetime.date:
        return datetime.date.fromisoformat(value)

    def to_url(self, value: datetime.date) -> str:
        return str(value)


register_converter(GameConverter, "game")
register_converter(FormerGameConverter, "former_game")
register_converter(DayConverter, "day")
