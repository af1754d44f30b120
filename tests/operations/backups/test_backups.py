"""`backup` and `restore`, on the backups that each release has left in tests/vectors."""

import gzip
import io
import shutil
import sqlite3
import stat
from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest

from config.operations.backups import archive, restoring, saving
from config.operations.backups.archive import BackupError
from tests.operations.commands import refusal
from tests.support.processes.programs import ROOT
from tests.support.processes.site import Site

RELEASES = sorted((ROOT / "tests" / "vectors").glob("release-*.backup"))
FIRST = ROOT / "tests" / "vectors" / "release-0.1.0.backup"

LATER_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("games", "{after}")]
    operations = [migrations.{operation}]
"""
LATER_OPERATIONS = [
    "RenameField('hint', 'line', 'so_far')",
    """RunSQL("UPDATE games_deal SET note = 'migrated'")""",
    "AddField('deal', 'stars', models.IntegerField(default=3))",
]


def new_site(folder, **environment):
    folder.mkdir(exist_ok=True)
    return Site(folder, KABALE_TIME_ZONE="UTC", **environment)


def check_whole(site, backup):
    site.python(
        f"from tests.operations.backups.check_restored import check; check({str(backup)!r})"
    )


def rows_in(backup):
    with backup.open("rb") as source:
        return {table.model: sorted(table.rows, key=str) for table in archive.tables(source)}


def later_release(folder, *operations):
    """The environment of a Kabale with more migrations."""
    migrations = shutil.copytree(ROOT / "games" / "migrations", folder / "later_migrations")
    after = max(path.stem for path in migrations.glob("0*.py"))
    for number, operation in enumerate(operations, start=9000):
        text = LATER_MIGRATION.format(after=after, operation=operation)
        (migrations / f"{(after := f'{number}_later')}.py").write_text(text)
    (folder / "later_settings.py").write_text(
        "from config.settings import *\nMIGRATION_MODULES = {'games': 'later_migrations'}"
    )
    return {"PYTHONPATH": f"{folder}:{ROOT}", "DJANGO_SETTINGS_MODULE": "later_settings"}


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    """Gives a new site with that backup in it. Restoring takes seconds, so it is done once."""

    @cache
    def data_of(backup):
        site = new_site(tmp_path_factory.mktemp("restored"))
        site.kabale("restore", backup)
        return site.folder / "data"

    def restored(folder, backup):
        shutil.copytree(data_of(backup), folder / "data")
        return new_site(folder)

    return restored


@pytest.mark.parametrize("backup", RELEASES, ids=lambda path: path.stem)
def test_every_releases_backup_opens_whole(tmp_path, restored, backup):
    check_whole(restored(tmp_path, backup), backup)


def test_a_site_moves_to_postgresql_under_another_key_and_back_into_a_later_release(
    tmp_path, postgres, restored
):
    small = restored(tmp_path / "small", FIRST)
    large = new_site(
        tmp_path / "large", DATABASE_URL=postgres.new_empty_database(), KABALE_SECRET_KEY="another"
    )
    there, back = tmp_path / "there", tmp_path / "back"
    small.kabale("backup", there)
    assert stat.S_IMODE(there.stat().st_mode) == 0o600
    large.kabale("restore", there)
    large.kabale("backup", back)
    signed_anew = {"sessions.session": None}
    assert rows_in(back) | signed_anew == rows_in(there) | signed_anew

    # The last migration fails, after the others have been applied to the restored rows.
    broken = later_release(tmp_path / "broken", *LATER_OPERATIONS, "RunSQL('SELECT mistake')")
    assert "mistake" in refusal(large, "restore", "--replace", FIRST, **broken)
    check_whole(large, there)

    assert "add --replace" in refusal(small, "restore", back)
    small.kabale("restore", "--replace", back, **later_release(tmp_path, *LATER_OPERATIONS))
    assert small.sql("SELECT DISTINCT note, stars FROM games_deal") == [("migrated", 3)]
    assert small.sql("SELECT so_far FROM games_hint") == [("",)]
    assert (small.folder / "data" / "secret-key").read_text() == "another"


def test_a_database_that_is_in_use_is_not_replaced(tmp_path):
    site = new_site(tmp_path)
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "kabale.sqlite3")) as running:
        running.executescript("PRAGMA journal_mode=WAL; CREATE TABLE open (id)")
        assert "stop it first" in refusal(site, "restore", "--replace", FIRST)


def without_a_row(data):
    lines = gzip.decompress(data).splitlines(keepends=True)
    return gzip.compress(b"".join(lines[:2] + lines[3:]))


def of_a_later_release(data):
    header, _ = archive.check(io.BytesIO(data))
    written = io.BytesIO()
    archive.write(written, replace(header, migrations=[*header.migrations, "games.9000_later"]), [])
    return written.getvalue()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-20], "cut short"),
        (lambda data: data[:3000] + bytes([data[3000] ^ 1]) + data[3001:], "damaged"),
        (without_a_row, "rows are missing"),
        (lambda data: b"", "not a Kabale backup"),
        (lambda data: gzip.compress(b"[1]\n"), "not a Kabale backup"),
        (of_a_later_release, "upgrade first"),
    ],
)
def test_a_file_that_cannot_be_restored_is_refused_before_the_database_is_opened(spoil, cause):
    with pytest.raises(BackupError, match=cause):
        restoring.restore(io.BytesIO(spoil(FIRST.read_bytes())), replace=True)


def test_a_failed_backup_leaves_the_last_one_and_no_other_file_is_overwritten(
    tmp_path, monkeypatch
):
    def fill_the_disk(target):
        target.write(b"half")
        raise OSError

    monkeypatch.setattr(saving, "save", fill_the_disk)
    last = shutil.copy(FIRST, tmp_path / "last")
    with pytest.raises(OSError):
        saving.save_as(last)
    assert list(tmp_path.iterdir()) == [last]
    assert last.read_bytes() == FIRST.read_bytes()
    for other_file in (b"SQLite format 3", gzip.compress(b"a tar file")):
        last.write_bytes(other_file)
        with pytest.raises(BackupError, match="is not a backup"):
            saving.save_as(last)
