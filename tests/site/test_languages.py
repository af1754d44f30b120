import ast
import os
import re
import shutil
import subprocess

import polib
import pytest

from frontend.pages.lessons import every_lesson
from tests.support.processes.programs import ROOT, require_program
from tests.support.processes.site import KABALE

APPS = "accounts", "config", "frontend", "games", "leaderboards"
CATALOGUES = sorted(ROOT.glob("frontend/**/django.po"))


def messages(catalogue):
    return {(e.msgctxt, e.msgid): e.msgstr or e.msgstr_plural for e in catalogue}


def test_every_text_in_the_source_has_its_translations(tmp_path):
    require_program("xgettext")
    for app in APPS:
        shutil.copytree(ROOT / app, tmp_path / app, ignore=shutil.ignore_patterns("__pycache__"))
    command = [KABALE, "makemessages", "--locale=sv", "--locale=da", "--settings=config.settings"]
    environment = {"PYTHONPATH": tmp_path, "KABALE_DATA_DIR": tmp_path / "data"}
    subprocess.run(command, cwd=tmp_path, env=os.environ | environment, check=True)
    assert len(CATALOGUES) == 4
    for path in CATALOGUES:
        fresh = polib.pofile(tmp_path / path.relative_to(ROOT))
        missing = [entry.msgid for entry in fresh if not entry.translated()]
        assert missing == [], f"run scripts/translations, and fill in {path}"


def test_no_text_is_inside_an_f_string_where_xgettext_would_miss_it():
    hidden = [
        f"{path}:{node.lineno}"
        for app in APPS
        for path in (ROOT / app).rglob("*.py")
        if "gettext" in (source := path.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.JoinedStr) and re.search(r"(\b_|gettext)\(", ast.unparse(node))
    ]
    assert hidden == []


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: str(path.relative_to(ROOT)))
def test_the_compiled_catalogue_is_current_and_keeps_every_placeholder(path):
    catalogue = polib.pofile(path)
    assert messages(polib.mofile(path.with_suffix(".mo"))) == messages(catalogue)
    placeholders = re.compile(r"\{\w+\}|%\(\w+\)")
    for entry in catalogue:
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(placeholders.findall(text)) == set(placeholders.findall(entry.msgid))


@pytest.mark.parametrize(
    ("path", "accepted", "target"),
    [("/", "sv-SE,en;q=0.5", "/sv/"), ("/golf/?deal=3", "da", "/da/golf/?deal=3")],
)
def test_the_language_follows_the_browser(client, path, accepted, target):
    assert client.get(path, headers={"Accept-Language": accepted}).url == target


def test_a_chosen_language_beats_the_browsers_and_an_address_beats_both(db, client):
    swedish = {"Accept-Language": "sv"}
    assert client.get("/golf/?language=en", headers=swedish).url == "/golf/"
    assert '<html lang="en">' in client.get("/golf/", headers=swedish).text
    assert '<html lang="da">' in client.get("/da/golf/", headers=swedish).text
    assert client.get("/healthz", headers=swedish).status_code == 200


@pytest.mark.parametrize(
    ("prefix", "date"),
    [("", "Wednesday 13 January"), ("/sv", "onsdag 13 januari"), ("/da", "onsdag 13. januar")],
)
def test_dates_are_in_the_pages_language(db, at_noon, client, prefix, date):
    assert date.lower() in client.get(f"{prefix}/").text.lower()


def test_the_api_refuses_in_the_language_that_it_is_asked_in(db, client):
    options = {"content_type": "application/json", "headers": {"X-Language": "sv"}}
    answer = client.patch("/api/v1/me", {"name": "x"}, **options)
    assert answer.json()["detail"] == "Ett namn har 2 till 24 tecken."


def test_pages_and_the_sitemap_point_to_every_language(client):
    page, sitemap = client.get("/sv/yukon/").text, client.get("/sitemap.xml").text
    for code, prefix in [("en", ""), ("sv", "/sv"), ("da", "/da"), ("x-default", "")]:
        link = f'hreflang="{code}" href="http://testserver{prefix}/yukon/"'
        assert link in page
        assert link in sitemap
    assert sitemap.count("<loc>") == 3 * (8 + 2 * 16 + len(every_lesson()))
