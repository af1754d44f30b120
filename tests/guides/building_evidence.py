"""Checks the guides' statements on foundations, columns and cells against the engine."""

import re
from collections import Counter

from games.engine import get_variant, is_won, legal_moves, play, play_line
from games.engine.cards import RANKS
from tests.guides.probes import (
    allows,
    alternating,
    can,
    downwards,
    face_down,
    fits_on,
    most_moved,
    on_table,
    says,
    shows,
    starters,
    upwards,
    words,
)
from tests.support.positions import arranged, shuffled


@shows("Move every card to the foundations, building up in suit from ace", "Read the table first")
def foundations_run_from_ace_to_king(game):
    for height, wanted in enumerate(RANKS):
        home = dict.fromkeys(get_variant(game).homes["H"], upwards("H", height))
        assert [r for r in RANKS if can(game, "t1-f", t1=r + "H", **home)] == [wanted]
    assert not can(game, "t1-f", t1="2S", fH="AH")
    home = {name: upwards(name[1], 13) for name in get_variant(game).foundation_piles}
    last = arranged(game, t1="KS", **home | {"fS": upwards("S", 12)})
    assert not is_won(last)
    assert is_won(play(last, "t1-f"))


@shows(
    "Move every card to the foundations, building up in suit from the rank of the beak",
    "After the king comes the ace",
    "What does the beak decide?",
)
def foundations_run_from_the_beak(game):
    for height, wanted in enumerate("56789TJQKA234"):
        home = {"beak": "5S", "fH": upwards("H", height, "5")}
        assert [r for r in RANKS if can(game, "t1-f", t1=r + "H", **home)] == [wanted]
    assert starters(game, beak="5S") == {"4"}
    assert shuffled(game, 1).piles["t1"][0] == 0


@shows("Build sequences from king", "Each leaves the table", "Can I send single cards home?")
def whole_sequences_leave_by_themselves(game):
    assert not can(game, "t1-f", t1="AS")
    variant = get_variant(game)
    columns = dict.fromkeys(variant.tableau[1:], "5S")
    dealt = play(arranged(game, t1=downwards("S", 12), s="<AS>", **columns), "s-t")
    assert len(dealt.piles["f"]) == 13
    others = " ".join([downwards("S", 13)] * (len(variant.pack) // 13 - 1))
    last = arranged(game, t1=downwards("S", 12), t2="AS", f=others)
    assert not is_won(last)
    assert is_won(play(last, "t2-t1"))


@shows("Does a sequence in mixed suits count?")
def a_mixed_sequence_stays(game):
    assert not play(arranged(game, t1=downwards("S", 12), t2="AH"), "t2-t1").piles["f"]


@shows("Columns build down in suit", "Each card fits on only one other")
def columns_build_in_suit(game):
    assert fits_on(game, "7H") == {"8H"}
    assert not can(game, "t1-t2", t1="7H", t2="8H 2C")


@shows("Columns build down in alternate colours")
def columns_build_in_alternate_colours(game):
    assert fits_on(game, "7S") == {"8D", "8H"}
    assert not fits_on(game, "KS")


@shows("Columns build down by rank, in any suit")
def columns_build_in_any_suit(game):
    assert fits_on(game, "7S") == {"8" + suit for suit in get_variant(game).suits}


@shows("A king goes on an ace", "Can a king go on an ace?")
def the_ranks_form_a_ring(game):
    assert fits_on(game, "KH", beak="5S") == {"AH"}
    assert fits_on(game, "4S", beak="5S") == {"5S"}


@shows("Any face-up card can move", "Must the cards that I move be in order?")
def any_face_up_card_moves(game):
    parent = min(fits_on(game, "7H"))
    assert can(game, "t1-t2x3", t1="9C 7H 2S KD", t2=parent)
    assert not can(game, "t1-t2x3", t1="9C <7H> 2S KD", t2=parent)
    assert not can(game, "t1-t2x2", t1="2S 7H", t2=parent)


@shows("Cards in sequence move together, however", "Do I need free cells to move a sequence?")
def a_sequence_of_any_length_moves(game):
    variant = get_variant(game)
    parent, *cards = (downwards("S", 13) if variant.build == "suit" else alternating(13)).split()
    full = dict.fromkeys((*variant.cell_piles, *variant.tableau[2:]), "2C")
    assert can(game, "t1-t2x12", t1=" ".join(cards), t2=parent, **full)
    assert not can(game, "t1-t2x2", t1=f"{cards[0]} 3D", t2=parent)


@shows("Cards in sequence move together if they are of one suit", "Build in suit when you can")
def only_a_sequence_in_suit_moves(game):
    assert can(game, "t1-t2x2", t1="8S 7S", t2="9H")
    assert not can(game, "t1-t2x2", t1="8H 7S", t2="9S")
    start = arranged(game, t1="7S", t2="8H", t3="9S")
    assert play_line(start, ["t2-t3", "t1-t3"]).cards("t3") == ["9S", "8H", "7S"]


@shows(
    "Cards in sequence move together: one more",
    "Keep the cells free",
    "Work for an empty column",
    "Why will my sequence not move?",
)
def room_limits_a_sequence(game):
    assert [most_moved(cells, 0) for cells in range(5)] == [1, 2, 3, 4, 5]
    assert [most_moved(2, columns) for columns in range(3)] == [3, 6, 12]
    assert most_moved(2, 0, into_empty=True) == 3


@shows(
    "Cards in sequence move together: one more than there are free cells.",
    "How many cards can I move at once?",
    "Start with the full cells",
)
def free_cells_alone_limit_a_sequence(game):
    opening = shuffled(game, 1)
    assert [bool(opening.top(name)) for name in opening.variant.cell_piles].count(True) == 4
    king, *cards = downwards("S", 13).split()
    for free in range(9):
        full = {f"c{n}": "2C" for n in range(1, 9 - free)}
        for count in (free + 1, free + 2):
            move = f"t1-t2x{count}".removesuffix("x1")
            fits = can(game, move, t1=" ".join(cards[:count]), t2=king, **full)
            assert fits == (count == free + 1)


@shows("Cards move one at a time", "Can I move a sequence?")
def a_sequence_moves_card_by_card(game):
    start = arranged(game, t1="8S 7S", t2="9S")
    assert not allows(start, "t1-t2x2")
    assert play_line(start, ["t1-t3", "t1-t2", "t3-t2"]).cards("t2") == ["9S", "8S", "7S"]


@shows("Empty a column early")
def only_an_empty_column_holds_a_king(game):
    assert set(get_variant(game).columns) == {4}
    assert starters(game) == set(RANKS)
    assert not fits_on(game, "KS")


@shows("Look for the twin")
def every_card_comes_twice(game):
    assert set(Counter(get_variant(game).pack).values()) == {2}


@shows("An ace closes its column")
def an_ace_stays_and_takes_nothing(game):
    assert not any(can(game, "t1-t2", t1=card, t2="AS") for card in get_variant(game).pack)
    assert not can(game, "t1-f", t1="AS")


@shows("Open the first four columns")
def four_columns_hide_twelve_cards(game):
    assert get_variant(game).dealt_face_down == (3, 3, 3, 3, 0, 0, 0)
    assert says(game, f"all {face_down(game)} face-down cards")


@shows("An empty column takes any card", "Does an empty column need a king?")
def an_empty_column_takes_anything(game):
    assert starters(game) == set(RANKS)


@shows("An empty column takes only a king", "Have a king ready")
def an_empty_column_takes_a_king(game):
    assert starters(game) == {"K"}


@shows("An empty column takes only the rank below the beak", "Find the rank below the beak")
def an_empty_column_takes_the_last_rank(game):
    for beak, last in zip(RANKS, "K" + RANKS, strict=False):
        assert starters(game, beak=beak + "H") == {last}
        assert can(game, "t1-f", beak=beak + "H", t1=last + "S", fS=upwards("S", 12, beak))


@shows("A card that moves to an empty column may bring others")
def cards_follow_into_an_empty_column(game):
    queen = "QS" if get_variant(game).build == "suit" else "QH"
    assert can(game, "t1-t2x2", beak="AD", t1=f"3C KS {queen}")


@shows("Each of the 4 free cells", "Each of the 7 free cells", "Each of the 8 free cells")
def a_cell_holds_one_card(game):
    cells = {move.target for move in legal_moves(arranged(game, t1="7H")) if move.target[0] == "c"}
    assert says(game, f"Each of the {len(cells)} free cells")
    assert not can(game, "t1-c1", t1="7H", c1="8H")
    assert not can(game, "t1-c1x2", t1="8H 7H")


@shows("Know the way out of a cell", "Park cards that can come back")
def a_cell_has_two_ways_out(game):
    position = arranged(game, beak="AS", c1="3H", t1="4H", t2="4S", fH="AH 2H")
    targets = {move.target for move in legal_moves(position) if move.source == "c1"}
    assert {target for target in targets if target[0] != "c"} == {"t1", "f"}


@shows("A card can be dragged back", "Can a card come back from a foundation?")
def a_card_comes_back(game):
    assert can(game, "fH-t1", fH="AH 2H", t1="3S")
    assert not can(game, "fH-t1", fH="AH 2H", t1="3D")


@shows("A card on a foundation stays", "Can I take a card back from a foundation?")
def no_card_comes_back(game):
    assert not any(can(game, "fH-t1", fH="AH 2H", t1=parent) for parent in ("3H", "3S"))


@shows("Dig out the beak early")
def six_cards_cover_the_beak(game):
    position = shuffled(game, 1)
    assert position.piles["t1"][0] == 0
    assert len(position.piles["t1"][1:]) == 6
    assert not position.piles["f" + position.deck[0][1]]


@shows("Send cards home at once", "Send everything but the beak home at once")
def a_card_that_can_go_home_is_not_needed(game):
    order = upwards("H", 13).split()
    for height, card in enumerate(order):
        pack = get_variant(game).pack
        needing = {other for other in pack if can(game, "t1-t2", beak="AH", t1=other, t2=card)}
        is_beak = game == "penguin" and height == 0
        assert needing - set(order[:height]) == ({"KH"} if is_beak else set())


@shows("Do not rush cards home", "Keep the foundations level")
def two_cards_may_need_a_card(game):
    def needing(card):
        return {other for other in get_variant(game).pack if can(game, "t1-t2", t1=other, t2=card)}

    assert needing("6H") == {"5C", "5S"}
    assert not needing("AH")
    # Only where cards come back can a black 5 be wanted again, for the other red 4.
    assert says(game, "other red suit has reached its 3") == get_variant(game).take_back
    assert needing("5S") == {"4D", "4H"}


@shows("Go for the face-down cards", "Turn up cards early", "Take cards that lie side by side")
def the_face_down_cards_are_counted(game):
    assert re.search(rf"\b{face_down(game)} (face-down )?cards", words(get_variant(game)))


@shows("A face-down card turns up")
def an_uncovered_card_turns_up(game):
    if game == "tripeaks":
        half = play(arranged(game, t10="<2C>", t19="7S", t20="8S", w="6H"), "t19-w")
        assert half.visible_piles()["t10"] == ["??"]
        assert play(half, "t20-w").visible_piles()["t10"] == ["2C"]
    else:
        assert play(arranged(game, t1="<2S> KS"), "t1-t2").visible_piles()["t1"] == ["2S"]


@shows("Work backwards from the card you want")
def moving_a_heap_frees_its_parent(game):
    freed = play(arranged(game, t1="8H 4C KD 2S", t2="5D", t3="7S"), "t1-t2x3")
    assert allows(freed, "t3-t1")


@shows("Can I move part of a sequence?")
def part_of_a_sequence_moves(game):
    assert can(game, "t1-t2x2", t1="9S 8H 7C", t2="9C")


@shows("Where is the stock?")
def every_card_is_dealt(game):
    assert len(on_table(game)) == 52
    assert not allows(shuffled(game, 1), "s-w")
