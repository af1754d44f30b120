import pytest

from games.engine import variants
from games.engine.numbers import microsoft_deck
from tests.support.deal_files import board_text, entries, faults, layout, read, shuffle
from tests.support.shared_data import DATA, NEW_GAMES


def board(game, seed=1):
    return board_text(game, shuffle(game, seed))


def layouts(content, game=None):
    return [layout(entry.game, entry.deck) for entry in entries(content, game)]


@pytest.mark.parametrize("game", variants())
@pytest.mark.parametrize("between", ["", "\n", "Another deal\n"])
def test_boards_give_back_their_layouts_whatever_lies_between_them(game, between):
    wanted = [layout(game, shuffle(game, seed)) for seed in range(3)]
    text = between.join(board(game, seed) for seed in range(3))
    assert layouts(text, game) == wanted
    assert layouts(text.replace("\n", "\n\n"), game) == wanted


@pytest.mark.parametrize(
    "game", ["penguin", "australian", "freecell", "golf", "spider2", *NEW_GAMES]
)
def test_a_boards_shape_tells_its_game(game):
    assert entries(board(game))[0].game == game


def test_eight_offs_cells_are_read_as_pysol_writes_them():
    deck = microsoft_deck(24)
    columns = "".join(" ".join(deck[at:48:8]) + "\n" for at in range(8))
    [entry] = entries(f"Freecells: {' - '.join(deck[48:])} -\n{columns}")
    assert (entry.game, entry.deck, entry.number) == ("eightoff", deck, 24)
    assert 'write them after "Freecells:"' in faults(columns, "eightoff")[1]


def test_a_shape_that_two_games_share_asks_which():
    assert "yukon or russian" in faults(board("yukon"))[1]


def test_a_board_of_another_game_says_so():
    assert faults(board("golf"), "freecell") == {1: "the board is laid out as golf, not freecell"}


def test_empty_piles_colons_and_tens_change_nothing():
    columns = "".join(f": {line}\n" for line in board("freecell").replace("T", "10").splitlines())
    text = f"Founds: H-0 C-0 D-0 S-0\nFC: - - - -\n{columns}"
    assert layouts(text + text) == layouts(board("freecell")) * 2


def test_face_down_marks_and_penguins_foundations_may_be_left_out():
    unmarked = board("klondike").replace("<", "").replace(">", "")
    assert layouts(unmarked, "klondike") == layouts(board("klondike"), "klondike")
    assert layouts(board("penguin").partition("\n")[2]) == layouts(board("penguin"))


def played(game):
    """The board with the top card of its last column but one moved to the last."""
    *others, source, target = board(game).splitlines()
    return "\n".join([*others, source[:-3], target + source[-3:]])


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("freecell", played("freecell")),
        ("freecell", f"Freecells: {board('freecell')[-3:]}{board('freecell')[:-4]}"),
        ("freecell", "Foundations: H-A\n" + board("freecell").replace("AH", "")),
        ("klondike", board("klondike").replace("<", "", 1).replace(">", "", 1)),
        ("penguin", "Foundations: H-2 C-3\n" + board("penguin").partition("\n")[2]),
        ("golf", played("golf")),
    ],
    ids=["column", "cell", "foundation", "turned", "beak", "golf"],
)
def test_a_game_in_progress_is_not_a_deal(game, text):
    [cause] = faults(text, game).values()
    assert "a game in progress" in cause


def test_a_repeated_or_missing_card_is_traced_to_its_line_and_costs_no_other_board():
    lines = board("freecell").splitlines(keepends=True)
    first, lost = lines[0][:2], lines[4][:2]
    repeated = "".join([*lines[:4], first + lines[4][2:], *lines[5:]])
    short = "".join([*lines[:4], lines[4][3:], *lines[5:]])
    text = "\n".join([repeated, short, "".join(lines[:-1]), board("freecell", 2)])
    found = faults(text)
    assert found[5] == f"not a whole pack (repeated: {first}; missing: {lost})"
    assert found[14] == f"not a whole pack (51 cards, not 52; missing: {lost})"
    assert "46 cards" in found[19]
    assert read(text)[3][1].deck == shuffle("freecell", 2)


@pytest.mark.skipif(not (DATA / "boards").exists(), reason="no outside test data: boards")
def test_the_boards_of_other_programs():
    def of(name):
        return (DATA / "boards" / f"{name}.board").read_bytes()

    for name in ("freecell-ms24-foundations-line", "freecell-ms24-tens-bom-crlf"):
        assert entries(of(name)) == entries("ms24")
    for game in ("australian", "penguin"):
        assert layouts(of(f"{game}-ms24")) == [layout(game, microsoft_deck(24))]
    for game in ("golf", "klondike", "yukon"):
        assert len(entries(of(f"{game}-pysol24"), game)) == 1
    assert "in progress" in faults(of("freecell-ms24-midgame-colons"))[1]
