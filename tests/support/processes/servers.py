"""PostgreSQL and Redis of the tests' own, on free loopback ports."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.processes.programs import free_port, require_program, wait_for
from tests.support.processes.site import Site, made_once


class Server:
    @contextmanager
    def paused(self):
        """As a hung machine would: connections are taken, and nothing is answered."""
        parent = psutil.Process(self._process.pid)
        parent.suspend()
        family = [parent, *parent.children()]
        _signal_each(family, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal_each(family, signal.SIGCONT)


def _signal_each(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Postgres(Server):
    def __init__(self, folder=None):
        """Given a folder that it has had before, it goes on with the databases in that."""
        self._programs = Path(require_program("initdb")).resolve().parent
        self._folder = folder or tempfile.mkdtemp(prefix="kabale-postgres-")
        self._port = free_port()
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._as_user = {"cwd": self._folder}
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._as_user["user"] = "nobody"
        options = ["--username=kabale", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N"]
        command = [self._programs / "initdb", *options, self._folder]
        if not any(Path(self._folder).iterdir()):
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as_user)
        self.start()

    def start(self):
        options = ["-D", self._folder, "-h", "127.0.0.1", "-p", str(self._port), "-k", "", "-F"]
        self._process = subprocess.Popen(
            [self._programs / "postgres", *options], stderr=subprocess.DEVNULL, **self._as_user
        )
        wait_for(self._answers, "PostgreSQL")

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self):
        """With the site's tables. Migrating takes seconds, so they are made once, and copied."""
        return self._create(template=self._migrated)

    @contextmanager
    def passing_database(self):
        """One that is dropped after use. Removing them all at the end would take much longer."""
        yield (url := self.new_database())
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def new_empty_database(self):
        return self._create(template="template1")

    @cached_property
    def _migrated(self):
        def migrate_and_dump(folder):
            Site(folder, DATABASE_URL=url).kabale("migrate")
            self._run("pg_dump", "--file", folder / "dump", url)
            migrated.append(url)

        url, migrated = self.new_empty_database(), []
        dump = made_once("postgres", migrate_and_dump) / "dump"
        if not migrated:
            self._run("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file", dump, url)
        return url.rpartition("/")[2]

    def _run(self, program, *arguments):
        subprocess.run([self._programs / program, *arguments], check=True, capture_output=True)

    def _create(self, template):
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def url(self, database):
        return f"postgres://kabale@127.0.0.1:{self._port}/{database}"

    def _answers(self):
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Server):
    def __init__(self, *more_options):
        self._port, self._more_options = free_port(), more_options
        self._numbers = itertools.count()
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self._port), "--databases", "64"]
        options += self._more_options
        self._process = subprocess.Popen(
            [require_program("redis-server", "valkey-server"), *options, "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        wait_for(self._answers, "Redis")

    def stop(self):
        self._process.kill()
        self._process.wait()

    remove = stop

    def flush(self):
        redis.Redis("127.0.0.1", self._port).flushall()

    def new_database(self):
        return f"redis://127.0.0.1:{self._port}/{next(self._numbers)}"

    def _answers(self):
        try:
            return redis.Redis("127.0.0.1", self._port).ping()
        except redis.ConnectionError:
            return False
