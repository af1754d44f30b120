import json
import re
from dataclasses import replace

import pytest
from django.conf import settings
from django.urls import get_resolver

from config import environment
from games.engine import (
    RuleFileError,
    all_variants,
    deal,
    finishing_moves,
    get_variant,
    is_won,
    parse_move,
    play_line,
    variants,
)
from games.engine.catalogue import BUILT_IN_RULES, EXTRA_RULES, read_rule_file
from games.engine.limits import RESERVED
from games.engine.rule_file import from_text, to_text
from tests.guides.probes import says
from tests.lessons.rule_files import changed_variants
from tests.support.own_rules import write_rules
from tests.support.positions import playout

FREECELL = (BUILT_IN_RULES / "freecell.json").read_text()


def test_sixteen_variants_make_thirteen_games_led_by_penguin_and_australian():
    assert list(variants())[:2] == ["penguin", "australian"]
    assert (len(variants()), len({variant.game for variant in variants().values()})) == (16, 13)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"family": "fishing"}, '"family" must be'),
        ({"build": "colour"}, '"build" must be one of suit, alternate, any'),
        ({"cells": "4"}, '"cells" cannot be "4"'),
        ({"face_up": "all"}, "a whole number, or null"),
        ({"cells": -1}, '"cells" cannot be -1'),
        ({"colums": [1]}, '"colums" is not a field'),
        ({"columns": [30, 30]}, "takes 60 of 52 cards"),
        ({"columns": [10, 10]}, "32 cards are left over"),
        ({"stock": {"to": "waste"}}, '"draw" is missing'),
        ({"suits": "CDX"}, '"suits" come from'),
        ({"copies": 2, "foundations": "beak"}, "one copy"),
        ({"cells": 150}, '"cells" cannot be 150; it must be from 0 to 16'),
        ({"cels": 4}, 'is it "cells"'),
        ({"copies": 10**9}, '"copies" cannot be 1000000000'),
        ({"copies": 8}, "416 cards; a game has at most 208"),
        ({"version": 2**15}, '"version" cannot be'),
        ({"columns": [1] * 52}, '"columns" lists 52'),
        ({"columns": [53, -1]}, '"columns" must deal'),
        ({"columns": [26, "26"]}, '"columns" has "26" where it needs a whole number'),
        ({"name": " "}, '"name" must be 1 to 60'),
        ({"game": "a\0b"}, '"game" must be 1 to 60'),
        ({"filled_cells": 5}, '"filled_cells" must be from 0 to 4'),
        ({"face_down": [1]}, "each of the 8 columns"),
        ({"face_down": [6] * 8}, "leave the top card"),
    ],
)
def test_a_faulty_rule_file_is_refused_with_its_name_and_the_cause(tmp_path, change, cause):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(json.loads(FREECELL) | change))
    with pytest.raises(RuleFileError, match=f"(?s)mine.json: .*{cause}"):
        read_rule_file(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FREECELL.replace("null\n}", "null,\n}").encode(), "line 1[89].*no comma after it"),
        (f"// mine\n{FREECELL}".encode(), "line 1, column 1: JSON has no comments"),
        (FREECELL.replace('"', "”").encode(), "straight double quotes"),
        (FREECELL.replace("false", "False").encode(), "lower case"),
        (FREECELL.replace("FreeCell", "Kungsträd").encode("cp1252"), "save it as UTF-8"),
        (FREECELL.replace("{", '{"cells": 2,').encode(), '"cells" is given twice'),
        (FREECELL.replace('"any"', "any").encode(), "a word needs double quotes"),
        (FREECELL.replace("false,", "false").encode(), "a comma is missing"),
        (FREECELL[:-3].encode(), "ends too early"),
        (FREECELL.encode().ljust(10**6), "too large"),
        (b"[" * 15_000, "nested too deeply|ends too early"),
        (b"", "is empty"),
        (b"[]", "fields, in { }"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_json_gets_the_cause(tmp_path, data, cause):
    (path := tmp_path / "mine.json").write_bytes(data)
    with pytest.raises(RuleFileError, match=cause):
        read_rule_file(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_loads(tmp_path, encoding):
    (path := tmp_path / "freecell.json").write_text(FREECELL, encoding, newline="\r\n")
    assert read_rule_file(path) == get_variant("freecell")


def first_words(patterns):
    for each in patterns:
        if word := re.match(r"\^?([a-z][a-z0-9-]*)(/|\$|$)", str(each.pattern)):
            yield word[1]
        elif not str(each.pattern):
            yield from first_words(getattr(each, "url_patterns", ()))


def test_no_game_can_take_an_address_of_the_site(tmp_path):
    own = {*first_words(get_resolver().url_patterns), *dict(settings.LANGUAGES)}
    assert {"races", "admin", "sv"} <= own
    assert own - RESERVED == set(), "add these to RESERVED in games/engine/limits.py"
    (path := tmp_path / "races.json").write_text(FREECELL)
    with pytest.raises(RuleFileError, match='"races" is reserved'):
        read_rule_file(path)


def test_the_digest_follows_the_rules_and_nothing_else():
    freecell = get_variant("freecell")
    # Sites have stored this one. If it changed, they would lose their pools and their calendars.
    assert freecell.digest == "64b719c68f2ab924"
    assert replace(freecell, name="A", game="B", order=1).digest == freecell.digest
    assert replace(freecell, cells=3).digest != freecell.digest
    assert all(from_text(to_text(each)) == each for each in all_variants().values())


def test_whatever_loads_can_be_dealt_and_played_with_moves_that_parse(tmp_path):
    for variant in changed_variants(tmp_path, 150, seed=1):
        for move, position in playout(deal(variant, variant.pack), seed=0, length=10):
            assert parse_move(str(move)) == move
            finish = finishing_moves(position)
            assert finish is None or is_won(play_line(position, finish))


def test_extra_games_are_off_until_named_and_give_way_to_a_sites_own(tmp_path, monkeypatch):
    extra = next(EXTRA_RULES.glob("*.json")).stem
    usual = environment.games()
    assert extra not in usual
    monkeypatch.setenv("KABALE_GAMES", f"default, {extra}")
    assert set(environment.games()) == {*usual, extra}
    monkeypatch.setenv("KABALE_GAMES", f"golf,{extra}")
    assert environment.games() == ["golf", extra]

    write_rules(tmp_path, extra)
    monkeypatch.setenv("KABALE_RULES_DIR", str(tmp_path))
    assert get_variant(extra).name == "My Game"


def test_a_site_keeps_its_own_file_for_a_game_that_came_later(own_rules):
    own_rules(slug="scorpion")
    assert variants()["scorpion"].name == "My Game"
    assert not says("scorpion", "the sting in the tail")
    assert not says("scorpion", "Our solver")


def test_every_faulty_file_in_the_sites_folder_is_named(tmp_path, monkeypatch):
    write_rules(tmp_path, "races")
    write_rules(tmp_path, "wide", cells=150)
    (tmp_path / "._wide.json").write_bytes(b"\0")
    monkeypatch.setenv("KABALE_RULES_DIR", str(tmp_path))
    with pytest.raises(RuleFileError, match=r"^\S*/races.json: .*\n\S*/wide.json: .*\nMend or"):
        variants()
