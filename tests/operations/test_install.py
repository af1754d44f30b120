"""A wheel and a git install each serve the game, away from the checkout and without Node."""

import hashlib
import os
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


def lend_kernels(packages, cache):
    """Compiling the solver again takes long. Numba names a cache folder by its source’s path."""

    def name(source):
        return f"{source.name}_{hashlib.sha1(bytes(source)).hexdigest()}"

    for source in {file.parent for file in (ROOT / "games").rglob("*.py")}:
        installed = packages / source.relative_to(ROOT)
        for kernels in Path(os.environ["NUMBA_CACHE_DIR"]).glob(f"*/{name(source)}"):
            shutil.copytree(kernels, cache / kernels.parent.name / name(installed))
    return str(cache)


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
def test_an_installed_copy_serves_a_game_that_can_be_won(
    tmp_path, repository, new_bot, monkeypatch, source
):
    monkeypatch.delenv("PYTHONPATH", raising=False)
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
    environment["NUMBA_CACHE_DIR"] = lend_kernels(packages, tmp_path / "kernels")
    site = Site(tmp_path, command=[venv / "bin/kabale"], **environment)
    # A first start is slow, so only one of the copies makes its own tables and deal.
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
