import json
from datetime import date

import pytest

from games.dealfiles import Entry, RefusedFileError
from games.engine.numbers import microsoft_deck
from tests.support.deal_files import entries, faults, read, shuffle

DECKS = [shuffle("penguin", seed) for seed in range(3)]
A, B, C = map(" ".join, DECKS)
TABLE = f'game,deck,date,note\npenguin,{A},2027-03-14,Café\ngolf,{B},,"Hard, but fair"\n'
ROWS = [
    Entry("penguin", DECKS[0], date(2027, 3, 14), note="Café"),
    Entry("golf", DECKS[1], note="Hard, but fair"),
]
OBJECTS = [
    {"game": "penguin", "deck": A, "date": "2027-03-14", "note": "Café", "verdict": "won"},
    {"Game": "Golf", "deck": list(DECKS[1]), "date": None, "note": "Hard, but fair"},
]
EVENINGS_IN_UTC = ["T23:00:00+00:00", " 23:00:00+00", "T23:00:00.000+0000", "T23:00:00Z"]
EVENINGS_IN_UTC += ["T22:00Z", " 23:00 UTC", " 11:00 PM GMT"]
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


@pytest.mark.parametrize(
    "typed",
    [
        A.lower(),
        A.replace("T", "10"),
        A.translate(SYMBOLS).replace(" ", "\ufe0f "),
        " ".join(f"{card[0]} {card[1].translate(SYMBOLS)}" for card in DECKS[0]),
        " ".join(card[::-1] for card in DECKS[0]).translate(SYMBOLS),
        *(A.replace(" ", between) for between in (",", ", ", ";", "\t", "\xa0", "")),
        json.dumps(DECKS[0]),
        f"1. {A}",
        f"Good ones for March\n\n```\n  {A} # the best\n```\n",
    ],
    ids=lambda typed: ascii(typed[:12]),
)
def test_a_deck_is_the_same_however_it_is_typed(typed):
    assert entries(typed, "penguin") == [Entry("penguin", DECKS[0])]


@pytest.mark.parametrize(
    "saved",
    [
        *(TABLE.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(TABLE.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n,,,\n")),
        *(TABLE.replace(",", sign).replace(f"{sign} but", ", but") for sign in (";", "\t", ", ")),
        "Deck\nMarch; for the club\n\n" + TABLE,
        "sep=,\n" + TABLE.replace("game,deck,date,note", "Game ,DECK,Date,Notes"),
        TABLE.replace(A, A.replace(" ", ",")).replace('"', ""),
        TABLE.replace("é", "e\u0301").replace("golf", " GOLF. "),
        TABLE.replace("Café", '"Café'),
        "".join(json.dumps(record) + "\n" for record in OBJECTS),
        "// March\n" + "".join(json.dumps(record)[:-1] + ",},\n" for record in OBJECTS),
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent=2),
    ],
    ids=lambda saved: ascii(saved[:12]),
)
def test_a_table_is_the_same_however_it_is_saved(saved):
    assert entries(saved) == ROWS


@pytest.mark.parametrize(
    "written",
    [
        *("2027/3/14", "20270314", "14/03/2027", "3/14/2027", "14.03.2027", "2027-03-14 00:00:00"),
        *("14 Mar 2027", "Sunday, March 14th, 2027", "14. marts 2027"),
        *("den 14 mars 2027", "söndag den 14:e mars 2027", "søndag d. 14. marts 2027"),
        *("sön 14 mar. 2027", "the 14th of March, 2027", "14 mars 2027 kl. 00.00"),
        *("2027-03-14T00:00:00+01:00", "2027-03-14T00:00:00Z", "2027-03-14 23:00"),
    ],
)
def test_a_date_that_can_mean_only_one_day_is_read(written):
    for table in (f'deck,date\n{A},"{written}"', f"deck;date\n{A};{written}"):
        assert entries(table, "golf")[0].date == date(2027, 3, 14)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"golf,{B},03/04/2027", "ambiguous: write 2027-03-04 or 2027-04-03"),
        (f"golf,{B},14/03/27", "ambiguous"),
        (f"golf,{B},2027-02-30", "is not a day"),
        (f"golf,{B},46460", "day number, perhaps 2027-03-14"),
        (f"golf,{B},Mon 14 March 2027", "is a Sunday"),
        *((f"golf,{B},2027-03-13{time}", "2027-03-13 or 2027-03-14") for time in EVENINGS_IN_UTC),
        (f"golf,{B[3:]}", f"51 cards, not 52; missing: {B[:2]}"),
        (f"golf,{B[3:6]}{B[3:]}", f"repeated: {B[3:5]}; missing: {B[:2]}"),
        (f"golf,1X {B[3:]}", "card 1 is '1X'"),
        (f"canfield,{B}", "unknown game 'canfield'"),
        (f",{B}", "names no game"),
        ("golf,,2027-03-14", '"deck" is missing'),
        (f"golf,{B},2027-03-14,stray", "4 cells and the header 3"),
        ("spider,ms1", "gives one pack"),
    ],
    ids=lambda value: value[-14:],
)
def test_a_bad_row_is_named_with_its_cause_and_the_others_are_read(row, cause):
    found = read(f"Title\n\ngame,deck,date\ngolf,{A}\n{row}\ngolf,{C}\n")
    assert [line for line, _ in found] == [4, 5, 6]
    assert cause in found[1][1].cause
    assert [found[0][1].deck, found[2][1].deck] == [DECKS[0], DECKS[2]]


def test_lines_are_counted_through_a_note_of_several():
    assert list(faults(f'deck,note\n{A},"one\ntwo"\n{B[3:]},\n', "golf")) == [4]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello there", "is not a deck"),
        ("AS KD 3H", "3 cards, not 52"),
        (B.translate(str.maketrans("CDHS", "????")), "saved as UTF-8"),
        ('{"deck": "5H', "not JSON"),
        ('{"deck": {}}', "must be text"),
        ('{"a":' * 5000, "nested too deeply"),
        ("617", "write ms before it"),
        ("ms0", "ms1 to ms8589934591"),
        ("ms8589934592", "ms1 to ms8589934591"),
        ("ms11,982", "not a Microsoft number"),
    ],
    ids=lambda value: value[:14],
)
def test_a_bad_line_among_decks_is_named_with_its_cause(line, cause):
    found = faults(f"{A}\n{line}\n{C}\n", "golf")
    assert list(found) == [2]
    assert cause in found[2]


def test_a_deals_own_game_outweighs_the_option_and_formats_mix():
    found = entries(f"{A}\nYukon: {B}\n{json.dumps({'game': 'pyramid', 'deck': C})}\nms1", "golf")
    assert [entry.game for entry in found] == ["golf", "yukon", "pyramid", "golf"]


def test_two_packs_tell_their_own_game():
    assert entries(" ".join(shuffle("spider2")))[0].game == "spider2"


def test_microsoft_numbers_are_public_freecell_deals():
    found = entries("ms1\nMS 617, ms#11982\n")
    assert [(it.game, it.number, it.public) for it in found] == [
        ("freecell", number, True) for number in (1, 617, 11982)
    ]
    assert found[0].deck[:4] == ("JD", "2D", "9H", "JC")


def test_a_microsoft_deck_is_public_whatever_the_file_claims():
    record = {"game": "freecell", "deck": microsoft_deck(617), "public": False, "number": 5}
    [entry] = entries(json.dumps(record))
    assert (entry.number, entry.public) == (617, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" " * (10 * 2**20 + 1), "10 MB"),
        (("ms1 " * 1000 + "\n") * 50 + "ms2", "50,000"),
        (b"PK\x03\x04...", "save the sheet as CSV"),
        ("", "no deals"),
        ("deck\n" * 10_001, "10,000 headers"),
        (f"game,cards,date\ngolf,{A},\n", 'line 1: the header has no "deck"'),
        (f"deck,note,Deck\n{A},,{B}\n", 'two "deck" columns'),
    ],
    ids=["size", "count", "workbook", "empty", "headers", "no deck", "two decks"],
)
def test_a_whole_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(RefusedFileError, match=cause):
        read(content)
