"""Scheduled backups: when they are due, their trial restore, pruning, and what staff are told."""

import fcntl
import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Player
from config import checks
from config.operations.backups import archive, saving, scheduled, tasks, trial
from config.operations.backups.archive import BackupError
from config.operations.health_metrics import HealthCollector
from games.health import alerts, backups
from games.models.health import BackupState, Heartbeat
from tests.operations.commands import refusal
from tests.support.processes.programs import ROOT, wait_for
from tests.support.processes.site import Site
from tests.support.staff import make_staff, signed_in

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.BACKUP_HOURS, settings.BACKUP_DIR, settings.GAMES = 24, tmp_path / "backups", []
    return settings.BACKUP_DIR


def test_a_new_site_waits_an_hour_and_then_one_worker_a_day_gets_the_turn(
    db, at_noon, time_machine
):
    assert not backups.claim()
    time_machine.shift(HOUR)
    assert [backups.claim(), backups.claim()] == [True, False]
    time_machine.shift(backups.RETRY_AFTER)  # that one was killed
    assert backups.claim()
    backups.note_good(at=timezone.now(), file="one", size=1)
    time_machine.shift(23 * HOUR)
    assert not backups.claim()
    time_machine.shift(HOUR)
    assert backups.claim()


def test_a_worker_makes_a_proved_backup_and_clears_what_a_killed_one_left(
    tmp_path, monkeypatch, db
):
    site = Site(tmp_path).borrow_tables()
    folder = tmp_path / "data" / "backups"
    (folder / ".unfinished").mkdir(parents=True)
    (folder / ".unfinished" / "trial.sqlite3").write_text("half a database")
    monkeypatch.setenv("KABALE_DATA_DIR", str(folder.parent))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    BackupState.objects.create(pk=1, since=timezone.now() - 2 * HOUR)
    tasks.back_up_if_due()
    (state,) = wait_for(lambda: site.sql("SELECT error, file FROM games_backupstate"), "a backup")
    assert ["", *sorted(path.name for path in folder.iterdir())] == [state[0], ".lock", state[1]]
    with (folder / state[1]).open("rb") as source:
        assert archive.check(source)[1]["auth.group"] == 2


def test_a_data_folder_without_a_site_replaces_and_prunes_no_backup(tmp_path):
    real = tmp_path / "nightly.backup"
    shutil.copy(next((ROOT / "tests" / "vectors").glob("*.backup")), real)
    before = real.read_bytes()
    for argument in str(real), "--scheduled":
        assert "there is no site in" in refusal(Site(tmp_path), "backup", argument)
    assert real.read_bytes() == before


def test_the_check_names_a_backup_folder_that_is_a_file(folder):
    assert not checks.backups_have_a_folder()
    folder.touch()
    assert f"{folder} is not a folder" in checks.backups_have_a_folder()[0].msg


def test_on_postgresql_a_user_who_can_create_nothing_finds_a_backup_that_would_not_restore(
    postgres_db, tmp_path
):
    Player.objects.create_user("anna")
    good, bad = tmp_path / "good", tmp_path / "bad"
    saving.save_as(good)
    with good.open("rb") as source, bad.open("wb") as target:
        header, _ = archive.check(source)
        few = [name for name in header.migrations if name.startswith("contenttypes.")]
        twins = [[1, "a", "b"], [2, "a", "b"]]
        table = archive.Table("contenttypes.contenttype", ["id", "app_label", "model"], twins)
        archive.write(target, replace(header, migrations=few, last_ids={}), [table])
    with connection.cursor() as cursor:
        cursor.execute("CREATE ROLE powerless; SET ROLE powerless")
        trial.prove(good, tmp_path)
        with pytest.raises(BackupError, match="duplicate key"):
            trial.prove(bad, tmp_path)
        cursor.execute("RESET ROLE")
        cursor.execute("SELECT count(*) FROM pg_class WHERE relpersistence = 't'")
        assert cursor.fetchone() == (0,)
    assert Player.objects.get().username == "anna"


def test_pruning_keeps_the_newest_and_four_weeks_and_other_files(folder):
    folder.mkdir()
    (folder / "kabale-before-upgrade.backup").touch()
    (folder / "kabale-2099-01-01T000000Z.backup").touch()
    for day in range(70):
        now = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(days=day)
        (folder / f"kabale-{now:%F}T000000Z.backup").touch()
        scheduled.prune(folder, now)
    weekly, daily = ["02-14", "02-21", "02-28", "03-04"], [f"03-{day:02}" for day in range(5, 12)]
    kept = [path.name[12:17] for path in sorted(folder.iterdir())]
    assert kept == [*weekly, *daily, "01-01", "e-upg"]


def test_a_second_backup_gives_way_to_one_that_is_running(folder, db):
    (folder / ".unfinished").mkdir(parents=True)
    with (folder / ".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with pytest.raises(BackupError, match="another backup"):
            scheduled.back_up()
    assert (folder / ".unfinished").exists()
    assert backups.state() is None


def test_an_overdue_backup_and_a_full_disk_are_shown_and_mailed_and_nothing_is_pruned(
    folder, db, at_noon, time_machine, mailoutbox, monkeypatch, settings
):
    curator = signed_in(make_staff(email="curator@example.org"))

    def pass_time(span):
        for step in (span, HOUR / 2):
            time_machine.shift(step)
            for process in Heartbeat.Process:
                Heartbeat.objects.update_or_create(pk=process, defaults={"seen_at": timezone.now()})
            alerts.check_site()
        return {each.name: each.samples for each in HealthCollector().collect()}

    backups.note_good(at=timezone.now(), file="last.backup", size=5)
    assert pass_time(20 * HOUR)["kabale_backup_bytes"][0].value == 5
    assert "last.backup" in curator.get("/admin/").text
    assert not mailoutbox
    pass_time(8 * HOUR)
    assert mailoutbox.pop().subject == "Kabale: A backup is overdue"

    folder.mkdir()
    old = [folder / f"kabale-2026-01-0{day}T000000Z.backup" for day in (1, 2, 3)]
    for path in old:
        path.touch()
    settings.BACKUPS_KEPT = 1
    usage = shutil.disk_usage(folder)._replace(free=101 * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    with pytest.raises(BackupError, match="101 MB free"):
        scheduled.back_up()
    assert sorted(folder.glob("*.backup")) == old
    assert pass_time(HOUR)["kabale_backup_failed"][0].value == 1
    assert mailoutbox.pop().subject == "Kabale: The last backup failed"
    assert "101 MB free" in curator.get("/admin/").text
