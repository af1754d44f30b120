"""The list of features, and the modules of theirs that the site loads by name.

`receivers`, `contest` and `admin` are imported at start-up, and `tasks` by the workers.
`api.router` is added to the HTTP API, and `socket.routes` to the sockets. All are optional.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

# Receivers run in this order. Boards are first: they read a player's runs before a merge or a
# deletion moves them.
FEATURES = (
    "leaderboards.boards",
    "leaderboards.leagues",
    "leaderboards.seasons",
    "leaderboards.profiles",
    "games.runs",
    "games.copies",
    "games.dailies",
    "games.medals",
    "games.freeplay",
    "games.hints",
    "games.replays",
    "games.moderation",
    "games.races",
    "games.duels",
    "games.tournaments",
    "games.ratings",
    "games.puzzles",
    "games.challenges",
    "games.reminders",
    "games.deals",
    "games.curation",
    "games.importing",
    "games.health",
    "games.site_details",
    "games.common",
)


def names(module: str) -> list[str]:
    """The dotted path of this module in each feature that has one."""
    return [path for feature in FEATURES if find_spec(path := f"{feature}.{module}")]


def load(module: str) -> list[ModuleType]:
    return [import_module(name) for name in names(module)]
