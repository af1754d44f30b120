"""Programs that were written against a release still find what has moved."""

import pkgutil
import subprocess
import sys
from importlib import import_module
from unittest import mock

import pytest

from config.api import api
from games.races import rooms
from old_paths.table import MOVED
from tests.support.processes.programs import ROOT


def test_every_old_path_leads_to_the_moved_thing():
    for old, new in MOVED.items():
        module, _, name = old.partition(":")
        home, _, new_name = new.partition(":")
        if name:
            assert pkgutil.resolve_name(old) is getattr(import_module(home), new_name or name)
        else:
            stand_in = import_module(module)
            assert all(
                hasattr(stand_in, each) for each in dir(import_module(home)) if each[0] != "_"
            )


def test_patching_an_old_path_changes_the_moved_code():
    before = rooms.PRESENCE
    with mock.patch("games.services.rooms.PRESENCE", 1):
        assert rooms.PRESENCE == 1
    assert before == rooms.PRESENCE
    with pytest.raises(ImportError):
        import_module("games.services.no_such_module")


def test_an_old_path_works_as_a_programs_first_import():
    program = "from config.web.proxies import *; client_address"
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True, timeout=60)


def test_moved_routes_keep_their_operation_ids():
    paths = api.get_openapi_schema()["paths"]
    assert paths["/api/v1/runs/{id}"]["get"]["operationId"] == "games_api_dailies_finished_run"
    assert paths["/api/v1/rooms"]["post"]["operationId"].startswith("games_api_races_")
