"""Each format as other programs write it, and what is refused for fitting none or two."""

import json
import re
from itertools import islice

import pytest

from games import engine
from games.dealfiles import RefusedFileError, isolated, read_deals
from games.dealfiles.microsoft import number_of, numbered_cards
from games.dealfiles.shapes import shape_of
from games.engine.numbers import microsoft_deck
from tests.support.deal_files import asides, board_text, entries, faults, layout, read, shuffle
from tests.support.shared_data import DATA

GAMES = list(engine.variants())
COLUMN_GAMES = [game for game in GAMES if shape_of(engine.get_variant(game)).columns]
# Without a label, the last few cards of these make a board look like a deck in even lines.
LABELS = {"eightoff": "Freecells:", "scorpion": "Talon:"}
DECK = shuffle("klondike")
A = " ".join(DECK)
# As pysol-cards prints deal 617.
PYSOL_KLONDIKE = """
Talon: 8S 7H 4D JS 4C QS 9C 9H 7C 6H 2C 2S 4S TS 2H 5D JC 6C JH QH JD KS KC 4H
3C
<8C> 9S
<5S> <QD> 5H
<3S> <7S> <AS> KD
<5C> <TD> <8H> <QC> TC
<AD> <AH> <6D> <TH> <9D> 3D
<7D> <2D> <AC> <KH> <3H> <6S> 8D
"""
PYSOL_YUKON = """
6C
<7D> 8D 3C QS 2S JH
<AD> <2D> 3D 8S 9C 4S QH
<5C> <AH> <AC> TC 7H 9H TS JD
<3S> <TD> <6D> <KH> KD 4D 7C 2H KS
<5S> <7S> <8H> <TH> <3H> 5H JS 6H 5D KC
<8C> <QD> <AS> <QC> <9D> <6S> 9S 4C 2C JC 4H
"""


def parts(game, seed=1):
    """The columns, the rows, the waste and the stock, as lists of cards."""
    deck, shape = shuffle(game, seed), shape_of(engine.get_variant(game))

    if game == "penguin":  # the shape expects the other cards of the beak's rank right after it
        deck = sorted(deck, key=lambda card: card[0] != shuffle(game, seed)[0][0])

    def cards(places):
        return [deck[at] for at in places]

    waste = cards(shape.aside) if shape.stock else []
    return [*map(cards, shape.columns)], [*map(cards, shape.rows)], waste, cards(shape.stock)


def text_of(lines, between="\n", within=" "):
    return between.join(within.join(line) for line in lines if line)


def assert_reads(text, game, seeds=(1,)):
    found = entries(text, game)
    assert [layout(game, it.deck) for it in found] == [
        layout(game, shuffle(game, seed)) for seed in seeds
    ]
    return found[0].format


@pytest.mark.parametrize("game", [game for game in GAMES if game not in ("penguin", *LABELS)])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\nAnother\n"])
def test_rows_with_a_stock_that_has_no_label(game, between):
    boards = [parts(game, seed) for seed in range(3)]
    text = between.join(text_of([*rows, waste, stock]) for _, rows, waste, stock in boards)
    assert assert_reads(text, game, range(3)) == "Board: rows, as on the screen"


@pytest.mark.parametrize("game", COLUMN_GAMES)
@pytest.mark.parametrize(
    ("between", "within"),
    [("\n", " "), (" | ", " "), (";", ","), (" ", ","), ("\t", " "), (" ", "")],
)
def test_columns_keep_their_layout_whatever_parts_them(game, between, within):
    columns, _, waste, stock = parts(game)
    if game in LABELS:
        last = shuffle(game)[len(columns) * len(columns[0]) :]
        [cause] = faults(text_of([*columns, last], between, within), game).values()
        assert f'write "{LABELS[game]}"' in cause
    else:
        assert "columns" in assert_reads(text_of([*columns, waste, stock], between, within), game)


@pytest.mark.parametrize(
    "write",
    [
        json.dumps,
        repr,
        lambda columns: json.dumps(columns, indent=2),
        lambda columns: json.dumps(columns).replace("], ", "],\n "),
        lambda columns: json.dumps({"deck": columns}),
        lambda columns: "".join(f"Column {n}: {' '.join(it)}\n" for n, it in enumerate(columns, 1)),
        lambda columns: "".join(f"{n}: {' '.join(it)}\n" for n, it in enumerate(columns)),
    ],
)
@pytest.mark.parametrize("game", ["freecell", "penguin", "yukon"])
def test_lists_of_columns(game, write):
    assert_reads(write(parts(game)[0]), game)


def test_a_square_is_columns_unless_its_lines_are_called_rows():
    rows = "".join(f"Row {n}: {' '.join(row)}\n" for n, row in enumerate(parts("penguin")[1], 1))
    assert "rows" in assert_reads(rows, "penguin")
    bare = text_of(parts("penguin")[0])
    assert "columns" in assert_reads(bare, "penguin")
    assert "could also be rows" in asides(bare)[0][1]
    assert not asides(board_text("penguin", shuffle("penguin")))


@pytest.mark.parametrize("game", [game for game in COLUMN_GAMES if game != "penguin"])
@pytest.mark.parametrize("indent", [None, 2])
def test_solvitaires_stock_is_drawn_from_its_end(game, indent):
    columns, _, waste, stock = parts(game)
    record = {"tableau piles": columns, "stock": stock[::-1], "foundations": [[]] * 4}
    if game == "eightoff":
        record["cells"] = [*shuffle(game)[48:]]
    text = json.dumps(record | ({"hole": waste[0]} if waste else {}), indent=indent)
    text = text.replace('"T', '"10').replace('"A', '"1').replace("]], ", "]\n], ")
    assert "Solvitaire" in assert_reads(text, game)
    assert not asides(text, game)


def diagram(seed=1):
    columns, _, _, stock = parts("klondike", seed)
    piles = ["", *(f"{it[-1]} " + "".join(f"-{card}" for card in it[-2::-1]) for it in columns)]
    piles += [" ".join(stock), "", "", "", ""]
    return "".join(f"{number:2}: {pile}\n" for number, pile in enumerate(piles))


def test_klondike_solvers_piles_begin_with_the_top_card():
    assert_reads(diagram(1) + "Minimum Moves Needed: 89\n" + diagram(2), "klondike", (1, 2))
    assert_reads(diagram().replace("-", " "), "klondike")
    assert_reads("".join(diagram().splitlines(keepends=True)[1:9]), "klondike")
    assert "klondike or klondike3" in faults(diagram())[1]


@pytest.mark.parametrize("mark", ["<{}>".format, "({})".format, "-{}".format, str.lower])
def test_marks_show_that_columns_begin_with_the_top_card(mark):
    columns = [[*it[:-6:-1], *map(mark, it[-6::-1])] for it in parts("yukon")[0]]
    assert "top card first" in assert_reads(text_of(columns), "yukon")


@pytest.mark.parametrize("write", ["{} | {}".format, "{} ({})".format, "{}    {}".format])
@pytest.mark.parametrize(("game", "showing"), [("klondike", 1), ("yukon", 5), ("spider4", 1)])
def test_a_gap_beside_the_face_up_cards_shows_which_end_is_the_top(game, showing, write):
    columns, _, _, stock = parts(game)
    halves = [(" ".join(it[:-showing]), " ".join(it[-showing:])) for it in columns]
    buried_first = [f"Stack {n}: {write(down, up)}" for n, (down, up) in enumerate(halves, 1)]
    top_first = [write(*(" ".join(it.split()[::-1]) for it in pair[::-1])) for pair in halves]
    for lines, name in ((buried_first, "buried card first"), (top_first, "top card first")):
        assert name in assert_reads("\n".join([*lines, f"Draw pile: {' '.join(stock)}"]), game)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Each column is listed from the top card down", "top card comes first"),
        ("# Playable card on the left; stock in drawing order", "top card comes first"),
        ("Columns, top card leftmost", "top card comes first"),
        ("# The first card in each line is the top card", "top card comes first"),
        ("# top-first", "top card comes first"),
        ("Top of pile first", "top card comes first"),
        ("Each line starts with the free card", "top card comes first"),
        ("# stock: last card on top", "drawn from its end"),
        ("Stock is listed bottom to top", "drawn from its end"),
        ("Hidden cards last", "top card comes first"),
        ("In the stock, the last card is drawn first", "drawn from its end"),
        ("The stock is dealt from the end of the line", "drawn from its end"),
        ("# The talon is reversed", "drawn from its end"),
    ],
)
def test_a_file_that_says_it_runs_the_other_way_is_refused(words, cause):
    with pytest.raises(RefusedFileError, match=cause):
        read(f"{words}\n{board_text('golf', shuffle('golf'))}")


@pytest.mark.parametrize(
    "heading",
    [
        "1  2  3  4  5  6  7",
        "A  B  C  D  E  F  G",
        "|1|2|3|4|5|6|7|\n|---|---|---|---|---|---|---|",
        ",".join(f"Column {n}" for n in range(1, 8)),
    ],
)
def test_a_square_under_the_names_of_its_columns_is_rows(heading):
    assert "rows" in assert_reads(f"{heading}\n{text_of(parts('penguin')[1])}", "penguin")


def test_words_on_the_order_count_wherever_they_stand_and_only_for_what_they_can_mean():
    columns = parts("freecell")[0]
    board, deck = text_of(columns), " ".join(shuffle("freecell"))
    for text, cause in {
        board.replace("\n", " # top card first\n", 1): "top card comes first",
        json.dumps({"deck": columns, "order": "top card first"}): "top card comes first",
        f"deck,note\n{text_of(columns, ' | ')},top card first": "top card comes first",
        f"# bottom card first\n{deck}": "dealt from its end",
    }.items():
        with pytest.raises(RefusedFileError, match=cause):
            read(text, "freecell")
    assert_reads(f"# Shuffled decks, top card first\n{deck}", "freecell")
    assert_reads(f"deck,note\n{deck},Try the bottom card first", "freecell")
    assert_reads(f"# Hint: play the exposed card first\n{board}", "freecell")
    klondike = board_text("klondike", DECK)
    assert_reads(f"Klondike, reverse the stock once it is empty\n{klondike}", "klondike")


def test_words_do_not_turn_a_square():
    square = text_of(parts("penguin")[0])
    assert_reads(f"Penguin, dealt in rows; one column a line\n{square}", "penguin")
    for words in ("Dealt row by row", "# row by row"):
        with pytest.raises(RefusedFileError, match="Row 1:"):
            read(f"{words}\n{square}", "penguin")


@pytest.mark.parametrize("between", [", ", "  ", "\t"])
@pytest.mark.parametrize("game", ["klondike", "golf", "spider", "pyramid"])
def test_a_board_on_one_line_with_its_stock_first_is_no_deck(game, between):
    columns, rows, waste, stock = parts(game)
    assert faults(text_of([stock, waste, *(columns or rows)], between), game)


@pytest.mark.parametrize("title", ["Game 11,982", "Deal 1,000,000", "Christmas 2026, 2027"])
def test_a_boards_title_may_hold_one_long_number_or_two_years(title):
    assert not faults(f"{title}\n{text_of(parts('freecell')[0])}")


@pytest.mark.parametrize("text", ["ms1..ms10", "ms1...ms100", "ms1…ms100"])
def test_a_range_is_not_taken_for_its_two_ends(text):
    assert "not a Microsoft number" in faults(text)[1]


def test_golfs_last_row_is_not_the_start_of_another_games_stock():
    _, rows, waste, stock = parts("golf")
    assert list(faults(text_of([*rows, waste + stock]))) == [1]


def test_klondike_solvers_digits_and_arrows():
    digits = "".join(f"{'A23456789TJQK'.index(r) + 1:02}{'CDHS'.index(s) + 1}" for r, s in DECK)
    assert_reads(f"{digits}\nDeal: {digits}\ndeck\n{digits}", "klondike3", (1, 1, 1))
    assert "klondike or klondike3" in faults(digits, "golf")[1]
    assert "155 digits" in faults(digits[1:], "klondike")[1]
    board = board_text("klondike", DECK)
    assert_reads(re.sub("Talon: (.*)", r"Talon: ==> \1 <==", board), "klondike")
    drawn = re.sub("Talon: (..)(.*)", r"Talon: \1 ==>\2 <==", board)
    assert "in progress" in faults(drawn, "klondike")[1]


def test_plus_marks_must_be_on_the_cards_that_are_face_up():
    _, rows, _, stock = parts("klondike")
    marked = text_of([[f"+{first}", *rest] for first, *rest in rows])
    wrapped = text_of(stock[at : at + 7] for at in range(0, 24, 7))
    assert_reads(f"  A   B  C  D  E\n\n{marked}\n\n{wrapped}", "klondike")
    mirrored = text_of([[*rest, f"+{first}"] for first, *rest in rows])
    assert "face-down cards" in faults(f"{mirrored}\n{wrapped}", "klondike")[1]


def test_a_drawn_pyramid_is_no_klondike():
    _, rows, _, stock = parts("pyramid")
    text = "".join(f"{'  '.join(row):^26}\n" for row in rows) + " ".join(stock)
    assert entries(text)[0].game == "pyramid"
    assert "laid out as pyramid" in faults(text, "klondike")[1]
    assert "klondike or klondike3 or pyramid" in faults(text_of([*rows, stock]))[1]


def test_what_would_be_another_deal_is_refused():
    columns, rows, _, _ = parts("freecell")
    backwards = "".join(f"{8 - n}: {' '.join(it)}\n" for n, it in enumerate(columns))
    assert "from left to right" in faults(backwards)[2]
    assert faults(f"{text_of(rows[:-1])}\n{' '.join(rows[-1]):>23}", "freecell")
    assert "6 6 6 6 7 7 7 7" in faults(json.dumps(columns[::-1]), "freecell")[1]
    with pytest.raises(RefusedFileError, match="top card comes first"):
        read(f"# Top card first\n{text_of(columns)}")


@pytest.mark.parametrize(
    "numbers",
    [
        *("617, 11982", "617 11982 1941", "#617, #11982", "Hard deals: 617, 1941", "Game: 6330"),
        *("MS -1", "ms-2", "MS \u22121", "ms -617", "MS 1-10", "Microsoft 617, 1941", "-1"),
        *("Hard: 4417 and 20931", "Try 617 or 1941", "No. 617, No. 1941", "Microsoft deal -1"),
        *("Deals 1, 2 and 3", "Try 1, 24, 3"),
        *("mx617", "ms 11 982", "freecel ms617", '"deck": "ms617"}'),
    ],
)
def test_numbers_are_never_a_title_or_another_number(numbers):
    assert list(faults(f"{numbers}\nms1")) == [1]


@pytest.mark.parametrize("numbers", ["617 - hard\n1941 - harder", "Game #617\nGame #1941"])
def test_a_number_on_each_line_is_a_list(numbers):
    found = faults(f"{numbers}\nms1")
    assert list(found) == [1, 2] and "write ms before each" in found[2]


@pytest.mark.parametrize(
    "title",
    [
        *("March 14, 2027", "2027-03-14", "Saved 2027-03-14 10:22", "Week 12", "Deals for 2027"),
        *("Grades 1, 2 and 3", "Stock deals from the end of March", "First card is the top row’s"),
    ],
)
def test_a_title_may_hold_a_date_or_a_number(title):
    assert [it.number for it in entries(f"{title}\nMS-617")] == [617]


def test_numbers_above_the_columns_are_a_heading():
    assert_reads(" 1  2  3  4  5  6  7  8\n" + text_of(parts("freecell")[1]), "freecell")


@pytest.mark.parametrize(
    ("number", "start"),
    [
        (2147599980, "JD 7D 6H 5H"),
        (2**31, "QH QC 2H 6S"),
        (2**32, "TS 5S 2S TD"),
        (2**33 - 1, "TC 2S JS 5S"),
    ],
)
def test_numbers_past_microsofts_own_are_dealt_and_recognised(number, start):
    [entry] = entries(f"ms{number}")
    assert " ".join(entry.deck).startswith(start)
    assert number_of(entry.deck) == number


@pytest.mark.parametrize("game", [game for game in GAMES if len(shuffle(game)) == 52])
def test_a_board_that_a_number_reaches_is_public(game):
    # In the last three, the second card has the rank of Penguin's beak.
    early = (
        n for n in range(1, 999) if len({card[0] for card in islice(numbered_cards(n), 2)}) < 2
    )
    for number in (24, 999_999, *islice(early, 3)):
        [entry] = entries(board_text(game, microsoft_deck(number)), game)
        assert (entry.number, entry.public) == (number, True)
    assert entries(board_text(game, shuffle(game)), game)[0].public is None


@pytest.mark.parametrize(("game", "board"), [("klondike", PYSOL_KLONDIKE), ("yukon", PYSOL_YUKON)])
def test_pysol_deals_a_number_in_an_order_of_its_own(game, board):
    assert entries(board, game)[0].number == 617


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252", "utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(("rows", "note"), [(0, "Påskägg"), (30, "Påskägg"), (3, "Rødgrød")])
def test_one_word_tells_the_encoding_among_many_cards(encoding, rows, note):
    text = "deck,note\n" + f"{A},\n" * rows + f"{A},{note}\n"
    assert entries(text.encode(encoding), "golf")[-1].note == note


def test_only_an_encoding_that_was_guessed_is_remarked_on():
    text = f"deck,note\n{A},\n{A},Påskägg"
    [(line, remark)] = asides(text.encode("mac_roman"), "golf")
    assert line == 3 and "Mac Roman, which gives 'Påskägg'" in remark
    assert not asides(text, "golf")


def test_a_large_file_is_read_the_same_in_another_process():
    data = ("Title\n" + f"{A}\nms617\nnonsense\n" * 150).encode()
    golf = engine.get_variant("golf")
    assert list(isolated.read_isolated(data, golf)) == read_deals(data, golf)
    with pytest.raises(RefusedFileError, match="1,000,000 lines"):
        isolated.read_isolated(b"\n" * 10 * 2**20)


@pytest.mark.skipif(not (DATA / "misread").exists(), reason="no outside test data: misread")
def test_files_that_people_publish():
    for name, wanted in json.loads((DATA / "misread" / "expected.json").read_text()).items():
        [(_, it)] = read((DATA / "misread" / name).read_bytes(), wanted.get("game"))
        found = {"error": True}
        if not hasattr(it, "cause"):
            found = {"deck": " ".join(it.deck), "public": it.public, "date": str(it.date)}
        wanted = {key: value for key, value in wanted.items() if key not in ("game", "outcome")}
        assert wanted.items() <= found.items(), name


def test_a_bare_deck_of_two_packs_is_four_suit_spider():
    [(_, entry)] = read_deals(" ".join(shuffle("fortythieves")).encode())
    assert entry.game == "spider4"
