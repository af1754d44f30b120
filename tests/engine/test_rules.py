import pytest

from games.engine import (
    LineError,
    get_variant,
    is_won,
    legal_moves,
    parse_move,
    play,
    play_line,
    refusal,
    variants,
)
from games.engine.cards import RANKS
from games.engine.safety import is_safe
from tests.solver.odd_variants import changed, shuffle_of
from tests.support.positions import arranged, dealt, shuffled
from tests.support.shared_data import TRACED, traces_of

FULL_CELLS = {f"c{n}": f"{rank}C" for n, rank in enumerate("2346789", start=1)}
SPADES_DOWN = " ".join(rank + "S" for rank in reversed(RANKS))


def why_not(position, move):
    return refusal(position, parse_move(move))


def penguin_deck(beak, places):
    """A deck with the other cards of the beak's rank at these places."""
    deck = [beak, *(card for card in get_variant("penguin").pack if card[0] != beak[0])]
    for place, suit in zip(places, "CDHS".replace(beak[1], ""), strict=True):
        deck.insert(place, beak[0] + suit)
    return " ".join(deck)


@pytest.mark.parametrize(("beak", "second", "last"), ["A2K", "23A", "KAQ"])
def test_penguin_foundations_and_empty_columns_follow_the_beak(beak, second, last):
    position = arranged(
        "penguin", beak=f"{beak}S", fH=f"{beak}H", t1=f"9C {second}H", t2=f"9D {last}H", t3="9H 8S"
    )
    assert why_not(position, "t1-f") is None
    assert why_not(position, "t2-f") == "foundation_order"
    assert why_not(position, "t2-t4") is None
    assert why_not(position, "t1-t4") == why_not(position, "t3-t4") == "needs_last_rank"


def test_penguin_moves_a_sequence_across_ace_and_king_with_all_cells_full():
    position = arranged("penguin", beak="5S", t1="9D 2H AH KH QH", t2="3H", **FULL_CELLS)
    assert play(position, "t1-t2x4").cards("t2") == ["3H", "2H", "AH", "KH", "QH"]


def test_the_rank_below_the_beak_goes_on_the_beak():
    assert why_not(arranged("penguin", beak="5S", t1="5S", t2="9D 4S"), "t2-t1") is None


@pytest.mark.parametrize("places", [(1, 2, 3), (49, 50, 51), (1, 26, 51)])
def test_penguin_deals_seven_columns_of_seven_wherever_the_beaks_rank_lies(places):
    position = dealt("penguin", penguin_deck("5S", places))
    assert [len(position.piles[f"t{n}"]) for n in range(1, 8)] == [7] * 7
    assert position.cards("t1")[0] == "5S"
    assert [position.cards(f"f{suit}") for suit in "CDHS"] == [["5C"], ["5D"], ["5H"], []]


@pytest.mark.parametrize("game", [g for g, v in variants().items() if v.family == "building"])
def test_a_buried_card_moves_with_unrelated_cards_only_where_groups_lift(game):
    parent = "9S" if game in ("australian", "russian", "penguin") else "9H"
    position = arranged(game, beak="5S", t1="3D 8S KD 2C JH 4C QS", t2=parent)
    assert (why_not(position, "t1-t2x6") is None) == (game in ("australian", "yukon", "russian"))


@pytest.mark.parametrize("game", ["australian", "yukon", "russian"])
def test_no_card_moves_onto_its_own_column(game):
    position = arranged(game, t1="8S 2D 9H" if game == "yukon" else "8S 2D 9S")
    assert why_not(position, "t1-t1x3") == "same_pile"
    assert all(move.source != move.target for move in legal_moves(position))


def test_australian_has_no_second_pass():
    assert why_not(arranged("australian", t1="KS", w="3D 9C"), "w-s") == "no_pass_left"


def test_klondike3_turns_what_is_left_and_starts_again_in_the_same_order():
    position = arranged("klondike3", t1="KS", s="<5C> <4C> <3C> <2C>")
    position = play(play(position, "s-w"), "s-w")
    assert position.cards("w") == ["2C", "3C", "4C", "5C"]
    position = play(position, "w-s")
    assert position.visible_piles()["s"] == ["??"] * 4
    assert play(position, "s-w").cards("w") == ["2C", "3C", "4C"]


@pytest.mark.parametrize(("game", "code"), [("klondike", None), ("yukon", "no_take_back")])
def test_only_klondike_takes_cards_back_from_the_foundations(game, code):
    assert why_not(arranged(game, fH="AH 2H", t1="3S"), "fH-t1") == code


def test_freecell_does_not_count_the_target_column_as_free_space():
    others = {f"t{n}": f"{rank}D" for n, rank in zip(range(4, 9), "23456", strict=True)}
    cells = {"c1": "KC", "c2": "KD", "c3": "KH"}
    position = arranged("freecell", t1="9S 8H 7S 6H", t2="TH", **others, **cells)
    assert why_not(position, "t1-t2x4") is None
    assert why_not(position, "t1-t3x2") is None
    assert why_not(position, "t1-t3x3") == "no_room"


def spider(first="5S", stock="2S", **piles):
    columns = {f"t{n}": "9S" for n in range(2, 11)} | {"t1": first} | piles
    return arranged("spider", s=" ".join(["<7S>"] * 9 + [f"<{stock}>"]), **columns)


def test_spider_says_why_it_will_not_deal():
    with pytest.raises(ValueError, match="Fill every empty column"):
        play(spider(first="5S 4S", t2=""), "s-t")


def test_spider_deals_onto_empty_columns_when_too_few_cards_are_left_to_fill_them():
    assert play(spider(t2=""), "s-t").cards("t2") == ["7S"]


def test_spider_collects_a_sequence_that_a_deal_completes():
    position = play(spider(first="<4S> " + SPADES_DOWN.removesuffix(" AS"), stock="AS"), "s-t")
    assert position.cards("f") == SPADES_DOWN.split()
    assert position.visible_piles()["t1"] == ["4S"]


def test_spider_leaves_a_sequence_whose_king_is_face_down():
    column = SPADES_DOWN.replace("KS", "<KS>").removesuffix(" AS")
    position = play(spider(first=column, t2="9S AS"), "t2-t1")
    assert (len(position.piles["t1"]), position.cards("f")) == (13, [])


def test_spider_can_split_a_sequence_to_fill_a_column():
    position = spider(first="5S 4S 3S", t2="")
    assert why_not(play(position, "t1-t2x2"), "s-t") is None


def test_a_card_of_unknown_face_neither_moves_nor_takes_a_card():
    position = arranged("australian", t1="??", t2="4D 8S", w="??")
    assert {why_not(position, move) for move in ("t1-f", "t2-t1", "w-t2")} == {"face_down"}


@pytest.mark.parametrize("cover", ["t2", "t3"])
def test_a_pyramid_king_with_one_card_on_it_stays(cover):
    assert why_not(arranged("pyramid", t1="KS", **{cover: "4D"}), "t1-f") == "covered"


@pytest.mark.parametrize("move", ["t1+t1", "w+w", "s+s"])
def test_no_card_pairs_with_itself(move):
    assert why_not(arranged("pyramid", t1="6S", w="6D 7D", s="<6H> 7H"), move) == "same_pile"


def test_a_card_does_not_pair_with_the_one_that_covers_it():
    assert why_not(arranged("pyramid", t1="6S", t2="7D"), "t1+t2") == "covered"


@pytest.mark.parametrize("move", ["t1+w", "w+t1"])
def test_a_pair_is_written_in_either_order_and_the_stock_may_remain(move):
    assert is_won(play(arranged("pyramid", t1="6S", w="7D", s="<2C> 3C"), move))


def test_pyramid_has_three_passes():
    position = play_line(arranged("pyramid", t1="6S", s="2C"), ["s-w", "w-s", "s-w", "w-s", "s-w"])
    assert why_not(position, "w-s") == "no_pass_left"


@pytest.mark.parametrize(
    ("game", "waste", "card", "code"),
    [
        ("tripeaks", "KD", "AS", None),
        ("tripeaks", "AD", "KS", None),
        ("golf", "KD", "AS", "not_a_neighbour"),
        ("golf", "AD", "KS", "not_a_neighbour"),
        ("golf", "KD", "QS", None),
    ],
)
def test_king_and_ace_are_neighbours_only_in_tripeaks(game, waste, card, code):
    assert why_not(arranged(game, t1=card, w=waste), "t1-w") == code


def test_a_tripeaks_card_turns_up_when_both_covers_have_left():
    position = play(arranged("tripeaks", t1="<9S>", t4="2D", t5="3D", w="AC"), "t4-w")
    assert position.visible_piles()["t1"] == ["??"]
    assert play(position, "t5-w").visible_piles()["t1"] == ["9S"]


def test_eight_off_counts_free_cells_but_not_empty_columns():
    position = arranged("eightoff", t1="2D 9H 8H 7H", t2="TH", **FULL_CELLS)
    assert why_not(position, "t1-t2x3") == "too_few_cells"
    assert why_not(play(position, "t1-c8"), "t1-t2x2") == "too_few_cells"
    assert why_not(arranged("eightoff", t1="2D 9H 8H", t2="TH", **FULL_CELLS), "t1-t2x2") is None


def test_scorpion_deals_its_three_cards_while_a_column_is_empty():
    position = arranged("scorpion", t4="2H 9C 4D 5C 6S 7D 9H", s="<3S> <2S> <AS>")
    after = play(position, "s-t").visible_piles()
    assert [after[name] for name in ("t1", "t2", "t3", "t5")] == [["AS"], ["2S"], ["3S"], []]


def test_a_stock_that_shows_its_top_card_does_so_after_dealing_a_row_too():
    position = play(shuffle_of(changed("spider", stock={"top_face_up": True}), 1), "s-t")
    assert position.visible_piles()["s"][-2:] == ["??", position.top("s")]


def test_forty_thieves_sends_a_card_to_the_first_foundation_that_takes_it():
    position = arranged("fortythieves", fH="AH", t1="2H 2H AH", t2="9S 8S", t3="TS")
    assert why_not(position, "t2-t3x2") == "one_card"
    position = play(position, "t1-f")
    assert position.cards("fH2") == ["AH"]
    assert play(position, "t1-f").cards("fH") == ["AH", "2H"]
    assert play_line(position, ["t1-f", "t1-f"]).cards("fH2") == ["AH", "2H"]


def test_with_two_packs_a_card_is_safe_only_when_its_twin_can_go_home_too():
    home = parse_move("t1-f")
    assert not is_safe(arranged("fortythieves", fH="AH", t1="2H"), home)
    assert is_safe(arranged("fortythieves", fH="AH", fH2="AH", t1="2H"), home)


@pytest.mark.parametrize("game", TRACED)
def test_every_legal_move_matches_the_outside_traces(game):
    for trace in traces_of(game):
        position = dealt(game, trace["deck"])
        for legal, move in zip(trace["legal"], [*trace["moves"], None], strict=True):
            assert sorted(map(str, legal_moves(position))) == sorted(legal.split())
            if move:
                position = play(position, move)


@pytest.mark.parametrize("game", ["freecell", "klondike3", "spider", "pyramid"])
def test_a_line_ends_where_its_single_moves_do_and_leaves_its_start_alone(game):
    opening = position = shuffled(game, 1)
    line = []
    while len(line) < 60 and (moves := legal_moves(position)):
        line.append(moves[len(line) % len(moves)])
        position = play(position, line[-1])
    assert play_line(opening, line) == position
    with pytest.raises(LineError) as error:
        play_line(opening, [*line, "t1-t1"])
    assert error.value.position == position
    assert opening == shuffled(game, 1)
