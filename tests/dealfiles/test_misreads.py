"""Input that could be silently dropped, or read as another deal."""

import json
from datetime import date

import pytest

from games.dealfiles import RefusedFileError, reading
from games.dealfiles.board_lines import fewest_boards
from games.engine import variants
from tests.support.deal_files import asides, board_text, entries, faults, shuffle

DECK = shuffle("freecell")
A, B, C = (" ".join(shuffle("freecell", seed)) for seed in (1, 2, 3))
BOARD = board_text("freecell", DECK)


@pytest.mark.parametrize("below", [B, BOARD], ids=["deck", "board"])
@pytest.mark.parametrize(
    "damaged",
    [
        A.replace(" ", "")[:-1],
        A.replace(" ", "_"),
        A.translate(str.maketrans("CDHS", "♣♦♥♠")).encode().decode("cp1252"),
        A.replace("C", " of clubs,").replace("D", " of diamonds,").replace("H", " of hearts,"),
    ],
    ids=["glued", "underscores", "encoding", "words"],
)
def test_a_damaged_first_deal_is_no_title(damaged, below):
    assert list(faults(f"{damaged}\n\n{below}", "freecell")) == [1]


@pytest.mark.parametrize("title", ["♠♥♦♣ March ♠♥♦♣", "FreeCell #617", "Deal ms24, 52 cards"])
def test_a_title_is_passed_over_and_named(title):
    assert len(entries(f"{title}\n{BOARD}")) == 1
    assert asides(f"{title}\n{BOARD}") == [(1, f"{title!r} was taken as a title")]


def test_an_unknown_field_is_named_once_and_many_titles_are_counted():
    named = [(1, "'day' is not a known field, so it was not read")]
    assert asides(f"deck,day,number\n{A},2027-03-14,\n", "golf") == named
    assert asides(f"{json.dumps({'deck': A, 'day': 1})}\n" * 2, "golf") == named
    assert "5 more" in asides("".join(f"Board no. {n}\n{BOARD}" for n in range(15)))[10][1]


@pytest.mark.parametrize(
    "header", ["Spel,deck,Datum", "game,deck,Date (YYYY-MM-DD)", "# game,deck,date"]
)
def test_a_header_as_people_write_it(header):
    [entry] = entries(f"{header}\ngolf,{A},2027-03-14")
    assert (entry.game, entry.date) == ("golf", date(2027, 3, 14))


def test_a_numbered_deal_is_no_comment():
    assert len(entries(f"#1 {A}\n#2 ms617\n#3 is lost\n# {B}", "freecell")) == 2
    assert len(entries(f"#,deck\n1,{A}", "freecell")) == 1


@pytest.mark.parametrize("variant", variants().values(), ids=variants())
def test_a_deck_may_follow_the_name_that_the_site_shows(variant):
    [entry] = entries(f"{variant.name}: {' '.join(shuffle(variant.slug))}")
    assert entry.game == variant.slug


@pytest.mark.parametrize(
    "text",
    [
        f'deck\n"{BOARD}"',
        json.dumps({"deck": BOARD}),
        json.dumps({"deck": BOARD.splitlines()}),
        *(BOARD.replace("\n", between) for between in (" | ", ", ", "; ")),
        json.dumps({"deck": "\n".join(A[at : at + 24] for at in range(0, len(A), 24))}),
    ],
    ids=["cell", "text", "list", "bars", "commas", "semicolons", "wrapped deck"],
)
def test_a_board_in_a_decks_place_keeps_its_layout(text):
    assert [entry.deck for entry in entries(text, "freecell")] == [DECK]


def test_lines_that_have_run_together_or_been_broken_say_so():
    joined = board_text("yukon", DECK).replace("\n", " ")
    assert "a board on one line" in faults(joined, "yukon")[1]
    broken = "\n".join(A[at : at + 39] for at in range(0, len(A), 39))
    assert "a deck broken over 4 lines" in faults(broken, "golf")[1]


def test_a_stray_quote_swallows_no_row():
    assert len(entries(f'deck,note\n{A},"one\n{B},two\n{C},three"\n', "golf")) == 3


@pytest.mark.parametrize("game", variants())
@pytest.mark.parametrize("between", ["", "\n"])
def test_boards_can_be_counted_without_reading_them(game, between):
    assert fewest_boards(between.join([board_text(game, shuffle(game))] * 60)) == 60


def test_too_many_boards_are_refused_before_they_are_scanned(monkeypatch):
    monkeypatch.setattr(reading, "MOST_DEALS", 20)
    monkeypatch.setattr(reading, "scan", None)
    with pytest.raises(RefusedFileError, match="split it"):
        entries(BOARD * 21)
