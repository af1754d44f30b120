"""The guides render in every language, for built-in and added variants."""

import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import translation

from frontend.guides import winnable
from frontend.guides.comparison import comparison_of
from frontend.guides.names import name_of
from frontend.guides.prose import WRITTEN
from frontend.guides.winnable import Sample
from games.engine import get_variant
from games.engine.catalogue import read_rule_file
from tests.guides.probes import (
    GAMES,
    render,
    says,
    words,
)

BAKER = Path(__file__).parents[1] / "vectors" / "rules" / "baker.json"


@pytest.mark.parametrize("language", ["en", "sv", "da"])
@pytest.mark.parametrize("game", GAMES)
def test_each_guide_renders_in_each_language(game, language):
    variant = get_variant(game)
    html = render(variant, language)
    assert (html.count("<h1"), html.count("<h2"), html.count("<h3")) == (0, 1, 9)
    assert not re.search(r"<script|style=|%\(|\{[{%]", html)
    assert ("The goal" in html) == (language == "en")
    with translation.override(language):
        links = {reverse("free", args=[other]) for other in GAMES if other != game}
        pages = ["daily", "lesson", *["course"] * (game in ("penguin", "australian"))]
        links |= {reverse(page, args=[game]) for page in pages}
    assert set(re.findall(r'<a [^>]*href="(.*?)"', html)) == links
    description = unescape(render(variant, language, "guide_description"))
    assert len(description) <= 155
    assert re.fullmatch(r"[^.<]+\.", description), "one whole sentence"


@pytest.mark.parametrize(
    ("game", "language", "name"),
    [
        ("klondike3", "sv", "Kallas också Harpan"),
        ("klondike", "da", "Kaldes også 7-kabale"),
        ("spider2", "sv", "Kallas också Spindelharpan"),
        ("spider", "da", "Kaldes også Edderkop"),
    ],
)
def test_a_local_name_is_the_subtitle(game, language, name):
    assert name in words(get_variant(game), language)
    assert not says(game, "Also known as")
    assert name[:6] not in words(get_variant("penguin"), language)


def test_english_names_are_those_of_the_rule_files():
    assert all(name_of(variant) == variant.name for variant in map(get_variant, GAMES))


def test_only_games_on_offer_are_linked(settings):
    settings.GAMES = ["australian", "golf"]
    links = re.findall(r'<a [^>]*href="(.*?)"', render(get_variant("australian")))
    lessons = ["/learn/australian/", "/learn/australian/strategy/"]
    assert links == [*lessons, "/australian/daily/", "/golf/"]


@pytest.fixture
def baker(settings, monkeypatch):
    """Baker's Game under Golf's slug, since a process reads the catalogue only once."""
    monkeypatch.delitem(WRITTEN, "golf")
    monkeypatch.delitem(winnable.samples(), "golf")
    return replace(read_rule_file(BAKER), slug="golf")


def test_a_rule_file_alone_gets_a_shorter_guide(baker):
    text = words(baker)
    assert "How to play Baker's Game" in text
    assert "8 columns of 7, 7, 7, 7, 6, 6, 6 and 6 cards" in text
    assert "Columns build down in suit." in text
    assert not re.search("Strategy|Questions|solver", text)
    table = comparison_of(baker, ())
    assert table.variants[1].slug == "freecell"
    assert [row.heading for row in table.rows if row.differs] == ["Building down"]
    assert "Så spelar du" in words(baker, "sv")


def test_a_lone_rule_file_is_compared_with_nothing(baker, settings):
    settings.GAMES = [baker.slug]
    assert "<table" not in render(baker)


def test_a_name_from_a_rule_file_is_escaped_and_cut_to_fit(baker):
    odd = replace(baker, name='<i>"' + "x" * 200)
    assert "<i>" not in render(odd) + render(odd, tag="guide_description")
    assert len(unescape(render(odd, tag="guide_description"))) <= 155


@pytest.mark.parametrize(
    ("sample", "language", "share"),
    [
        (Sample(1000, 287, 713), "en", "28.7%"),
        (Sample(3000, 2000, 990), "en", "At least 66.6%"),
        (Sample(50000, 49999, 1), "en", "99.9%"),
        (Sample(1000, 1000, 0), "en", "1,000 of 1,000"),
        (Sample(1000, 1000, 0), "da", "1.000 af 1.000"),
        (Sample(1000, 900, 0), "sv", "Minst 90,0\N{NO-BREAK SPACE}%"),
    ],
)
def test_a_share_never_claims_more_than_was_won(sample, language, share):
    with translation.override(language):
        assert sample.share == share


def test_the_figures_come_from_the_data_file(monkeypatch):
    assert set(winnable.samples()) >= set(GAMES)
    assert all(sample.undecided >= 0 for sample in winnable.samples().values())
    monkeypatch.setitem(winnable.samples(), "golf", Sample(2000, 1500, 400))
    assert says("golf", "2,000 random deals and won 1,500. It proved 400 impossible. It left 100")
    monkeypatch.setitem(winnable.samples(), "golf", Sample(500, 500, 0))
    assert says("golf", "does not show that every deal can be won")
