"""A site's own rule files, which a test may change or remove as an operator would."""

import json
from itertools import count

import pytest

from config import environment
from games.engine.catalogue import BUILT_IN_RULES


def write_rules(folder, slug="mine", like="penguin", **changes):
    rules = json.loads((BUILT_IN_RULES / f"{like}.json").read_text())
    folder.mkdir(exist_ok=True)
    named = {"name": "My Game", "game": "My Game", "order": 500}
    (folder / f"{slug}.json").write_text(json.dumps(rules | named | changes))


@pytest.fixture
def own_rules(tmp_path, monkeypatch, settings):
    """Restarts the site with Penguin as `mine`, changed as asked, or with the file removed."""
    editions = count()

    def restart(is_removed=False, **changes):
        (folder := tmp_path / f"rules-{next(editions)}").mkdir()
        if not is_removed:
            write_rules(folder, **changes)
        monkeypatch.setenv("KABALE_RULES_DIR", str(folder))
        settings.GAMES = [game for game in environment.games() if game in ("golf", "mine")]

    restart()
    return restart
