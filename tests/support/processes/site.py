"""A real site in processes of its own."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import httpx
import psutil
import psycopg

from config.data_folder import locked
from tests.support.processes.programs import ROOT, free_port, is_listening, wait_for

KABALE = Path(sys.executable).with_name("kabale")


# Loading the certificates for each request would cost more than the request.
_get = partial(httpx.get, trust_env=False, verify=False, timeout=60)


def zone_at_noon():
    """A time zone where it is about noon, so that no test runs into midnight."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"


def small_supply(days_ahead=0):
    """The environment of a site whose worker stops when it has filled so many coming days."""
    return {
        "DJANGO_SETTINGS_MODULE": "tests.support.processes.small_supply",
        "PYTHONPATH": str(ROOT),
        "TEST_DAYS_AHEAD": str(days_ahead),
    }


class Site:
    def __init__(self, folder, command=(KABALE,), **environment):
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.services = []
        self._command = list(command)
        self._log = self.folder / f"site-{self.port}.log"
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        self.environment = inherited | {
            "KABALE_DATA_DIR": str(self.folder / "data"),
            "KABALE_TIME_ZONE": zone_at_noon(),
            **environment,
        }

    def kabale(self, *arguments, **environment):
        """Runs a command to its end, and returns what it printed."""
        done = subprocess.run(
            [*self._command, *arguments],
            env=self.environment | environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        self.borrow_tables()
        return self.kabale("shell", "--verbosity=0", "--command", code, PYTHONPATH=str(ROOT))

    def seed(self, *games):
        """Makes the known deals today's dailies, and stocks free play with one each."""
        self.python(
            "from tests.support.deals import make_daily, make_free_deal\n"
            "from tests.support.medals import set_times\n"
            f"for game in {games}: set_times(make_daily(game)), make_free_deal(game)"
        )
        return self

    def borrow_tables(self):
        """Gives a site that has no SQLite file yet a migrated one, which spares it seconds."""
        own = self.folder / "data" / "kabale.sqlite3"
        if "DATABASE_URL" not in self.environment and not own.exists():
            own.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            copy_migrated_tables(own)
        return self

    def _borrow_static_files(self):
        """Collecting them takes seconds. A site collects anew if its own sources differ."""
        own = self.folder / "data" / "static"
        if not own.exists():
            shutil.copytree(_template() / own.name, own, copy_function=_link)

    def sql(self, query):
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            database = self.folder / "data" / "kabale.sqlite3"
            connection = sqlite3.connect(database, timeout=30, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else None

    def start(self, *arguments):
        """Starts `serve`, unless told to start something else."""
        if self._command[0] in (KABALE, sys.executable):
            self._borrow_static_files()
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, *(arguments or ["serve"]), f"--port={self.port}"],
                env=self.environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            wait_for(self.is_healthy, "the site", seconds=600)
        except BaseException:
            self.stop()
            raise
        return self

    def add_service(self, *arguments):
        """Runs one more process until the site stops. It is the last of `services`."""
        with self._log.open("a") as log:
            command = [*self._command, *arguments]
            self.services.append(subprocess.Popen(command, env=self.environment, stderr=log))
        return self

    def start_web(self):
        return self.start("service", "web")

    def is_healthy(self):
        assert self.process.poll() is None, self.log
        try:
            return is_listening(self.port) and _get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def today(self):
        return _get(f"{self.url}/api/v1/today").json()

    def wait_until_ready(self):
        def is_ready():
            return all(game["ready"] for game in self.today()["games"])

        wait_for(is_ready, "today's deals", seconds=600)
        return self

    def wait_for_heartbeats(self):
        """Until every process has told the database that it is alive."""
        everyone = {("web",), ("worker",), ("hints",), ("beat",)}
        wait_for(lambda: set(self.sql("SELECT process FROM games_pulse")) == everyone, "pulses")

    def dailies(self):
        """Today's deck and proof by variant, read behind the site's back."""
        rows = self.sql(
            "SELECT games_deal.game, deck, proof FROM games_daily"
            " JOIN games_deal ON games_deal.id = deal_id"
            " JOIN games_proveddeal ON deal_ptr_id = deal_id"
            f" WHERE date = '{self.today()['date']}'"
        )
        return {game: (deck, proof.split()) for game, deck, proof in rows}

    @property
    def log(self):
        return self._log.read_text()

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self):
        """As `kill -9` would. Waits for the children, which notice by themselves."""
        children = self.children()
        self.process.kill()
        self.process.wait()
        wait_for(lambda: not any(map(is_alive, children)), "the children to end")

    def stop(self):
        for other in self.services:
            other.kill()
            other.wait()
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


def copy_migrated_tables(file):
    shutil.copy(_template() / "kabale.sqlite3", file)


def _template():
    """The data folder of a site that has migrated and collected its static files."""

    def make(folder):
        code = "from config.operations import preparation; preparation.collect_static_files()"
        Site(folder).kabale("shell", "--command", code)

    return made_once("template", make) / "data"


def made_once(name, make):
    """A folder that one of the tests' processes fills, and all of them read."""
    folder = Path(os.environ["TESTS_SHARED_DIR"]) / name
    with locked(folder.with_suffix(".lock")):
        if not folder.exists():
            make(draft := Path(mkdtemp(dir=folder.parent)))
            draft.rename(folder)
    return folder


def _link(source, target):
    try:
        os.link(source, target)
    except OSError:  # such as on another disk
        shutil.copy2(source, target)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
