"""Import and export in the admin. The tests run the worker's turns themselves."""

from datetime import timedelta
from unittest import mock

import pytest
from celery import current_app
from django.core.files.uploadedfile import SimpleUploadedFile
from kombu.exceptions import OperationalError

from games.common import days
from games.importing import jobs, storing, worker
from games.models import Deal, Sighting
from games.models.curating import AuditEntry
from games.models.deal_import import DealImport
from tests.support.deals import KNOWN, make_daily, make_deal, make_free_deal

pytestmark = pytest.mark.usefixtures("db", "at_noon")

HOME = "/admin/games/dealimport/"
ONE, TWO = (KNOWN["penguin"][0].translate(str.maketrans("CD", suits)) for suits in ("CD", "DC"))


@pytest.fixture
def queued(monkeypatch):
    turns = []
    monkeypatch.setattr(current_app, "send_task", lambda _, args, **kw: turns.append(args))
    return turns


@pytest.fixture
def confirmed(curator, queued, django_capture_on_commit_callbacks):
    """Pastes two deals and confirms them, twice as a double click does."""
    page = curator.post(f"{HOME}add/", {"text": f"{ONE}\n{TWO}", "game": "penguin"}).url
    with django_capture_on_commit_callbacks(execute=True):
        curator.post(page, {"confirm": ""})
        curator.post(page, {"confirm": ""})
    return page


def test_a_preview_shows_causes_and_cards_and_stores_no_deal(curator):
    text = f"March\ndeck;date;note\n{ONE};2020-01-01;<b>Åsa</b>\n{TWO};03/04/2027;\n"
    file = SimpleUploadedFile("march.csv", text.encode("cp1252"))
    page = curator.post(f"{HOME}add/", {"file": file, "game": "penguin"}, follow=True).text
    for shown in ("&lt;b&gt;Åsa", "2020-01-01 has passed", "is ambiguous", "Line 3 as Penguin"):
        assert shown in page
    assert "was taken as a title" in page
    assert "1 deal could be read" in page
    curator.post(f"{HOME}{DealImport.objects.get().pk}/change/", {"discard": ""})
    assert not DealImport.objects.exists()
    assert not Deal.objects.exists()


def test_a_file_past_the_limit_is_refused_in_the_form(curator):
    file = SimpleUploadedFile("large.txt", b"ms1\n" * (3 * 2**20))
    assert "larger than 10 MB" in curator.post(f"{HOME}add/", {"file": file}).text
    assert not DealImport.objects.exists()


def test_an_import_is_solved_turn_by_turn_logged_and_seen_by_its_importer(
    curator, queued, confirmed
):
    [first] = queued
    worker.take_turn(*first, seconds=0)
    worker.take_turn(*first, seconds=0)
    assert "<b>1 of 2</b>" in curator.get(confirmed).text
    worker.take_turn(*queued[1])
    assert "2 added." in curator.get(confirmed).text
    assert "Pasted text" in curator.get(HOME).text
    assert Sighting.objects.filter(player=curator.player).count() == 2
    assert AuditEntry.objects.filter(actor=curator.player, text="Imported: 2 added").count() == 1


def test_an_import_goes_on_after_a_killed_worker_and_a_queue_that_is_down(
    curator, queued, confirmed, time_machine
):
    with mock.patch.object(storing, "store", side_effect=SystemExit), pytest.raises(SystemExit):
        worker.take_turn(*queued.pop())
    jobs.resume_stalled()
    assert not queued
    time_machine.shift(timedelta(minutes=2))
    with mock.patch.object(current_app, "send_task", side_effect=OperationalError):
        jobs.resume_stalled()
    assert "The worker is busy or down" in curator.get(confirmed).text
    jobs.resume_stalled()
    worker.take_turn(*queued.pop())
    assert "2 added." in curator.get(confirmed).text


def test_a_stopped_import_keeps_what_went_in(curator, queued, confirmed):
    worker.take_turn(*queued.pop(), seconds=0)
    curator.post(confirmed, {"stop": ""})
    worker.take_turn(*queued.pop())
    assert "1 added, 1 not solved." in curator.get(confirmed).text


def test_previewing_a_stored_deal_is_seeing_it(curator):
    daily = make_daily("penguin", days.today() + timedelta(days=1))
    curator.post(f"{HOME}add/", {"text": ONE, "game": "penguin"})
    assert Sighting.objects.get(player=curator.player).deal_id == daily.deal_id


def test_a_preview_is_forgotten_after_a_day(curator, time_machine):
    page = curator.post(f"{HOME}add/", {"text": "ms1"}).url
    jobs.forget_old()
    assert curator.get(page).status_code == 200
    time_machine.shift(timedelta(hours=25))
    jobs.forget_old()
    assert curator.get(page).status_code == 404


def test_a_long_preview_takes_no_more_queries_than_a_short_one(curator, count_queries):
    texts = ("\n".join(f"ms{n + 1}" for n in range(count)) for count in (2, 70))
    short, long = (curator.post(f"{HOME}add/", {"text": text}).url for text in texts)
    assert count_queries(curator, short) == count_queries(curator, long)


def test_an_export_holds_what_was_asked_for_and_counts_as_seeing_it(curator):
    pooled, free = make_deal("penguin", note="=SUM(A1)"), make_free_deal("golf")
    known = curator.post(f"{HOME}export/", {"scope": "known", "form": "jsonl"})
    assert free.deck in known.text
    assert not Sighting.objects.filter(deal=pooled).exists()
    chosen = {"action": "export_csv", "_selected_action": pooled.pk}
    file = curator.post("/admin/games/deal/", chosen)
    assert file["Content-Disposition"] == 'attachment; filename="kabale-deals-2027-01-13.csv"'
    assert '"\'=SUM(A1)"' in file.text
    assert free.deck not in file.text
    assert Sighting.objects.filter(player=curator.player, deal=pooled).exists()
    assert AuditEntry.objects.filter(actor=curator.player, text="Exported as CSV").exists()


def test_a_moderator_can_neither_import_nor_export(moderator):
    batch = DealImport.objects.create(name="x", state="preview")
    for path in ("", "add/", "export/", f"{batch.pk}/change/"):
        assert moderator.get(HOME + path).status_code == 403
        assert moderator.post(HOME + path, {"confirm": ""}).status_code == 403
