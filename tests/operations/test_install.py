"""A wheel and a git install each serve the game, away from the checkout and without Node."""

import re
import shutil
import site as python_site
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.deals import deciding_line
from tests.support.processes.programs import ROOT, require_program
from tests.support.processes.site import Site


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree as it is now."""
    git, folder = require_program("git"), tmp_path_factory.mktemp("repository")
    ignored = [line.rstrip("/") for line in (ROOT / ".gitignore").read_text().split()]
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".git", *ignored), dirs_exist_ok=True
    )
    settings = ["-c", "user.name=t", "-c", "user.email=t@localhost", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*settings, "commit", "-m", "Snapshot"]):
        run(git, *arguments, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_game_that_can_be_won(tmp_path, repository, new_bot, source):
    requirement = f"git+file://{repository}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, cwd=repository)
        [requirement] = tmp_path.glob("*.whl")

    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    # The dependencies are borrowed as a plain folder, which leaves out the checkout's own link.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(python_site.getsitepackages()))
    options = ["--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(venv / "bin/python", "-m", "pip", "install", *options, requirement, cwd=tmp_path)
    imported = run(venv / "bin/python", "-c", "import games; print(games.__file__)", cwd=tmp_path)
    assert Path(imported.strip()).is_relative_to(venv)

    environment = {"KABALE_GAMES": "penguin", "PATH": str(venv / "bin")}
    site = Site(tmp_path, command=[venv / "bin/kabale"], **environment)
    # Each copy compiles the solver for itself, so only one of them proves its own deal.
    with site.start() if source == "wheel" else site.seed("penguin").start_web():
        site.wait_until_ready()
        with httpx.Client(base_url=site.url, trust_env=False) as http:
            pages = "".join(
                http.get(path).text for path in ("/", "/penguin/daily/", "/admin/login/")
            )
            assets = set(re.findall(r'"(/static/[^"]+)"', pages))
            assert len(assets) > 6
            assert {http.get(asset).status_code for asset in assets} == {200}
        line = new_bot(site).start("penguin")
        line.play(deciding_line("penguin", *site.dailies()["penguin"]))
        assert line.receive("won")["rank"] == 1
