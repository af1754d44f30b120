"""The guides: they render in every language, and the engine bears out what they say."""

import gettext
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags

from frontend.guides import winnable
from frontend.guides.comparison import comparison_of
from frontend.guides.diagram import diagram_of
from frontend.guides.fine_print import fine_print
from frontend.guides.layout import areas_of
from frontend.guides.names import name_of
from frontend.guides.prose import WRITTEN
from frontend.guides.winnable import Sample
from frontend.rules_text import rules_of
from games.engine import get_variant, is_won, legal_moves, parse_move, play, play_line, refusal
from games.engine.cards import RANKS, is_red, rank
from games.engine.catalogue import BUILT_IN_RULES, read_rule_file
from tests.positions import arranged, shuffled

GAMES = sorted(path.stem for path in BUILT_IN_RULES.glob("*.json"))
APP = winnable.FIGURES.parent
BAKER = Path(__file__).parents[1] / "vectors" / "rules" / "baker.json"


def render(variant, language="en", tag="guide"):
    with translation.override(language):
        return Template(f"{{% load guides %}}{{% {tag} v %}}").render(Context({"v": variant}))


def words(variant, language="en"):
    return " ".join(unescape(strip_tags(render(variant, language))).split())


def says(game, phrase):
    return phrase in words(get_variant(game))


def allows(position, move):
    return refusal(position, parse_move(move)) is None


def can(game, move, **piles):
    return allows(arranged(game, **piles), move)


def upwards(suit, count, start="A"):
    return " ".join(letter + suit for letter in (RANKS * 2)[RANKS.index(start) :][:count])


def downwards(suit, count):
    return " ".join(letter + suit for letter in RANKS[::-1][:count])


def alternating(count):
    return " ".join(letter + "SH"[n % 2] for n, letter in enumerate(RANKS[::-1][:count]))


def fits_on(game, card, **start):
    """The cards that `card` may be put on."""
    pack = set(get_variant(game).pack)
    return {other for other in pack if can(game, "t1-t2", t1=card, t2=other, **start)}


def starters(game, **start):
    """The ranks that an empty column takes."""
    return {letter for letter in RANKS if can(game, "t1-t2", t1=f"9S {letter}S", **start)}


def played_on(game, card):
    """The ranks on the waste that take `card`."""
    return {letter for letter in RANKS if can(game, "t1-w", t1=card, w=letter + "D")}


def on_table(game):
    position = shuffled(game, 1)
    return [card for name in position.variant.tableau for card in position.visible_piles()[name]]


def face_down(game):
    return on_table(game).count("??")


def in_stock(game):
    return len(shuffled(game, 1).piles.get("s", ()))


def one_pass(position):
    """The cards that come to the top of the waste, and the position after them."""
    seen = []
    while allows(position, "s-w"):
        position = play(position, "s-w")
        seen.append(position.top("w"))
    return seen, position


def passes(game, limit=20):
    position, count = one_pass(shuffled(game, 1))[1], 1
    while allows(position, "w-s") and count < limit:
        position, count = one_pass(play(position, "w-s"))[1], count + 1
    return count


def most_moved(free_cells, empty_columns, into_empty=False):
    """The longest sequence that FreeCell moves from `t1` to `t2`."""
    taken = {f"c{n}": "AC" for n in range(1, 5 - free_cells)}
    taken |= {f"t{n}": "AD" for n in range(3, 9 - empty_columns)}
    sequence = alternating(13).split()
    return max(
        count
        for count in range(1, 13)
        if can(
            "freecell",
            f"t1-t2x{count}",
            t1=" ".join(sequence[1 : count + 1]),
            t2="" if into_empty else "KS",
            **taken,
        )
    )


def differing_fields(one, other):
    one, other = (json.loads((BUILT_IN_RULES / f"{g}.json").read_text()) for g in (one, other))
    return {field for field in one if one[field] != other[field]} - {"name", "game", "order"}


# Each rule, tip and answer has evidence, found by the way its English text or heading starts.
# For advice, the evidence is the rule or the count that the advice rests on.
EVIDENCE = {}


def shows(*openings):
    def register(check):
        EVIDENCE.update(dict.fromkeys(openings, check))
        return check

    return register


def statements():
    with translation.override("en"):
        for game in GAMES:
            variant, prose = get_variant(game), WRITTEN[game]
            notes = [str(note.heading) for note in (*prose.tips, *prose.questions)]
            for rule in (*rules_of(variant), *fine_print(variant)):
                yield from ((game, sentence) for sentence in re.split(r"(?<=\.) ", rule))
            yield from ((game, heading) for heading in notes)


@pytest.mark.parametrize(("game", "statement"), list(statements()))
def test_the_engine_bears_out_each_statement(game, statement):
    openings = [opening for opening in EVIDENCE if statement.startswith(opening)]
    assert openings, "this statement needs evidence"
    EVIDENCE[max(openings, key=len)](game)


@shows("Move every card to the foundations, building up in suit from ace", "Read the table first")
def foundations_run_from_ace_to_king(game):
    for height, wanted in enumerate(RANKS):
        home = upwards("H", height)
        assert [r for r in RANKS if can(game, "t1-f", t1=r + "H", fH=home)] == [wanted]
    assert not can(game, "t1-f", t1="2S", fH="AH")
    home = {f"f{suit}": upwards(suit, 13) for suit in "CDH"}
    last = arranged(game, t1="KS", fS=upwards("S", 12), **home)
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
    columns = {f"t{n}": "5S" for n in range(2, 11)}
    dealt = play(arranged(game, t1=downwards("S", 12), s="<AS>", **columns), "s-t")
    assert len(dealt.piles["f"]) == 13
    last = arranged(game, t1=downwards("S", 12), t2="AS", f=" ".join([downwards("S", 13)] * 7))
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


@shows("Each of the 4 free cells", "Each of the 7 free cells")
def a_cell_holds_one_card(game):
    cells = {move.target for move in legal_moves(shuffled(game, 1)) if move.target[0] == "c"}
    assert says(game, f"Each of the {len(cells)} free cells")
    assert not can(game, "t1-c1", t1="7H", c1="8H")
    assert not can(game, "t1-c1x2", t1="8H 7H")


@shows("Know the way out of a cell")
def a_cell_has_two_ways_out(game):
    position = arranged(game, beak="5S", c1="7H", t1="8H", t2="8S", fH="5H 6H")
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


@shows("The stock turns one card", "The stock turns 3 cards")
def the_stock_turns_so_many(game):
    turned = in_stock(game) - len(play(shuffled(game, 1), "s-w").piles["s"])
    assert says(game, "turns one card" if turned == 1 else f"turns {turned} cards")


@shows("There is only one pass")
def there_is_one_pass(game):
    assert passes(game) == 1


@shows("Can I go through the stock again?")
def play_goes_on_after_the_only_pass(game):
    assert passes(game) == 1
    assert says(game, f"Its {len(one_pass(shuffled(game, 1))[0])} cards")
    assert can(game, "w-t1", w="7H", t1="8H")


@shows("There are 3 passes", "Use the first pass to learn")
def there_are_three_passes(game):
    assert passes(game) == 3
    each_pass_is_the_same(game)


@shows("Go through it as often", "How often may I go through the stock?", "The stock can wait")
def there_is_always_another_pass(game):
    assert passes(game, limit=20) == 20
    each_pass_is_the_same(game)


def each_pass_is_the_same(game):
    seen, after = one_pass(shuffled(game, 1))
    assert one_pass(play(after, "w-s"))[0] == seen


@shows("Count the stock in threes")
def taking_a_card_shifts_the_later_ones(game):
    start = arranged(game, s="<9C> <8C> <7C> <6C> <5C> <4C> <AC> <3C> <2C>")
    assert one_pass(start)[0] == ["AC", "6C", "9C"]
    after = one_pass(play_line(start, ["s-w", "w-f"]))[1]
    assert one_pass(play(after, "w-s"))[0] == ["4C", "7C", "9C"]


@shows("Which of the three cards may I play?")
def the_last_cards_turn_together(game):
    turned = play(arranged(game, s="<AH> <2H>"), "s-w")
    assert len(play_line(turned, ["w-f", "w-f"]).piles["fH"]) == 2
    only_the_top_of_the_waste_plays(game)


@shows("The top card of the waste can go", "Look before you turn")
def only_the_top_of_the_waste_plays(game):
    parent = min(fits_on(game, "7H"))
    assert can(game, "w-f", w="9C AH")
    assert can(game, "w-t1", w="9C 7H", t1=parent)
    assert not can(game, "w-f", w="AH 9C")
    assert not can(game, "w-t1x2", w="7H 9C", t1=parent)


@shows("Save a column for a king")
def a_king_leaves_the_waste_in_two_ways(game):
    assert not fits_on(game, "KH")
    assert can(game, "w-t1", w="KH")
    assert [n for n in range(13) if can(game, "w-f", w="KH", fH=upwards("H", n))] == [12]


@shows("The stock deals one card to every column", "Tidy up before you deal")
def there_are_five_deals(game):
    position = shuffled(game, 1)
    for _ in range(5):
        before, position = position, play(position, "s-t")
        for name in position.variant.tableau:
            assert position.piles[name][:-1] == before.piles[name]
    assert not allows(position, "s-t")


@shows("Fill empty columns first", "With fewer cards on the table", "Why can I not deal?")
def an_empty_column_stops_a_deal(game):
    assert not can(game, "s-t", t1=downwards("S", 10), s="<2S>")
    assert can(game, "s-t", t1=downwards("S", 9), s="<2S>")


@shows("Win an empty column")
def six_columns_are_shorter(game):
    position = shuffled(game, 1)
    hidden = [position.visible_piles()[name].count("??") for name in position.variant.tableau]
    assert hidden == [5] * 4 + [4] * 6
    assert can(game, "t1-t2x2", t1="2S 8S 7S")


@shows("Mind the kings and aces")
def kings_and_aces_are_dead_ends(game):
    assert not fits_on(game, "KS")
    assert not any(can(game, "t1-t2", t1=card, t2="AS") for card in get_variant(game).pack)


@shows("Clear the table", "Cards may remain", "Do I have to use up the stock?")
def an_empty_table_wins(game):
    last = arranged(game, t1="6S", s="<2C>", w="7H")
    assert not is_won(last)
    assert is_won(play(last, "t1+w" if game == "pyramid" else "t1-w"))


@shows("A card is free when no other card lies on it")
def a_covered_card_stays(game):
    move = "t1+w" if game == "pyramid" else "t1-w"
    assert can(game, move, t1="6S", w="7H")
    covers = [{"t1": "6S", name: "2C"} for name in get_variant(game).covers["t1"]]
    for piles in covers or [{"t1": "6S 2C"}]:
        assert not can(game, move, w="7H", **piles)


@shows("Suits do not matter")
def any_suit_clears_and_nothing_fills_a_gap(game):
    move = "t1+w" if game == "pyramid" else "t1-w"
    assert all(can(game, move, t1="6S", w="7" + suit) for suit in "CDHS")
    gap = arranged(game, t7="6S", s="<2C>", w="7H")
    assert not any(play(gap, move).piles["t1"] for move in legal_moves(gap))


@shows("Remove two free cards", "An ace is 1", "A king leaves alone", "Which cards make a pair?")
def pairs_add_up_to_thirteen(game):
    ranks = [(one, other) for one in RANKS for other in RANKS]
    pairs = {frozenset(p) for p in ranks if can(game, "t22+t23", t22=p[0] + "S", t23=p[1] + "H")}
    assert pairs == set(map(frozenset, ["AQ", "2J", "3T", "49", "58", "67"]))
    assert [letter for letter in RANKS if can(game, "t22-f", t22=letter + "S")] == ["K"]


@shows("The top cards of the stock and the waste are free", "Prefer pairs within the pyramid")
def the_stock_and_the_waste_pair(game):
    assert all(can(game, move, t22="6C", s="7S", w="6H") for move in ("s+w", "s+t22"))
    assert can(game, "t22+w", t22="6C", w="7H")
    assert not can(game, "s+t22", t22="6C", s="<7S>")


@shows("Save a partner for the top card", "Count the partners", "Can a card pair with one")
def a_card_never_pairs_with_one_that_lies_on_it(game):
    assert not can(game, "t1+t2", t1="8S", t2="5H")
    covers = get_variant(game).covers
    assert set(covers) - {name for names in covers.values() for name in names} == {"t1"}
    assert sum(rank(card) == 5 for card in get_variant(game).pack) == 4


@shows("Play a free card on the waste", "Count what has gone", "Look under the card")
def neighbours_play(game):
    assert played_on(game, "9S") == {"8", "T"}


@shows("King and ace are neighbours", "Go round the corner")
def a_chain_passes_from_king_to_ace(game):
    assert played_on(game, "KS") == {"Q", "A"}
    assert played_on(game, "AS") == {"K", "2"}


@shows("King and ace are not neighbours", "Save queens and twos", "Can I play on a king?")
def a_chain_stops_at_king_and_ace(game):
    assert played_on(game, "KS") == {"Q"}
    assert played_on(game, "AS") == {"2"}
    assert played_on(game, "QS") == {"J", "K"}


@shows("Plan the longest chain")
def a_chain_may_turn(game):
    chain = dict(zip(get_variant(game).tableau[-4:], ["6S", "7H", "6D", "5C"], strict=True))
    assert is_won(play_line(arranged(game, w="5S", **chain), [f"{name}-w" for name in chain]))


@shows("Must I play a card that fits?")
def the_stock_turns_though_a_card_fits(game):
    assert can(game, "s-w", t1="6S", s="<2C>", w="7H")
    assert passes(game) == 1


@shows("Shorten the long columns")
def a_column_offers_one_card(game):
    assert [str(move) for move in legal_moves(arranged(game, t1="8S 6S", w="7H"))] == ["t1-w"]


@pytest.mark.parametrize(
    ("game", "phrase"),
    [
        *((game, "all {pack} cards") for game in ("australian", "freecell", "yukon", "russian")),
        *((game, "all {pack} cards") for game in ("klondike", "klondike3")),
        *((game, "Sort {pack} cards into eight") for game in ("spider", "spider2", "spider4")),
        ("klondike", "the {stock} cards of the stock"),
        ("klondike3", "all {stock} cards come to the top"),
        ("pyramid", "All {table} cards are in view"),
        ("tripeaks", "only {stock} of those"),
        ("golf", "With {table} cards to clear and only {stock} in the stock"),
    ],
)
def test_the_counts_in_goals_and_contrasts_are_those_of_a_deal(game, phrase):
    counts = {"table": len(on_table(game)), "stock": in_stock(game)}
    assert says(game, phrase.format(pack=len(get_variant(game).pack), **counts))


def test_penguin_and_freecell_differ_as_told():
    assert (get_variant("penguin").cells, get_variant("freecell").cells) == (7, 4)
    assert face_down("penguin") == face_down("freecell") == 0


def test_the_yukon_family_differs_as_told():
    assert differing_fields("russian", "yukon") == {"build"}
    assert differing_fields("australian", "yukon") == {"build", "columns", "face_up", "stock"}
    assert face_down("australian") == 0
    assert face_down("yukon") == face_down("klondike")
    assert len(on_table("yukon")) == len(on_table("klondike")) + in_stock("klondike")


def test_the_klondikes_differ_only_in_the_stock():
    assert differing_fields("klondike", "klondike3") == {"stock"}
    assert [len(one_pass(shuffled(game, 1))[0]) for game in ("klondike", "klondike3")] == [24, 8]


def test_the_spiders_differ_only_in_their_suits():
    for game, suits in (("spider2", 2), ("spider4", 4)):
        assert differing_fields("spider", game) == {"suits", "copies"}
        assert len(get_variant(game).suits) == suits
    assert not any(map(is_red, get_variant("spider").pack))


def test_the_clearing_games_differ_as_told():
    assert len(on_table("pyramid")) == len(on_table("tripeaks")) == 28 < len(on_table("golf"))
    assert face_down("pyramid") == face_down("golf") == 0
    assert face_down("tripeaks") > 28 / 2
    assert in_stock("tripeaks") > in_stock("golf") == 16
    assert (len(get_variant("tripeaks").rows[0]), len(get_variant("golf").tableau)) == (3, 7)


def test_australian_stands_beside_yukon():
    table = comparison_of(get_variant("australian"), WRITTEN["australian"].relatives)
    assert [variant.slug for variant in table.variants] == ["australian", "yukon"]
    assert {
        "Cards on the table": ["28", "52"],
        "Face down on the table": ["–", "21"],
        "Building down": ["In suit", "In alternate colours"],
        "Stock": ["24 cards, 1 at a time", "–"],
        "Passes": ["1", "–"],
        "An empty column takes": ["A king", "A king"],
    }.items() <= dict(table.rows).items()


def test_penguin_stands_beside_freecell():
    table = comparison_of(get_variant("penguin"), WRITTEN["penguin"].relatives)
    assert {
        "What moves together": ["A sequence of any length", "A sequence, if there is room"],
        "An empty column takes": ["The rank below the beak", "Any card"],
        "Free cells": ["7", "4"],
        "King and ace join": ["Yes", "No"],
    }.items() <= dict(table.rows).items()
    assert "Stock" not in dict(table.rows)


@pytest.mark.parametrize(
    ("game", "phrase"),
    [
        ("penguin", "7 columns of 7 cards. All are face up. The beak is the marked card."),
        ("australian", "Stock. 24 cards, face down.Waste. Starts empty."),
        ("yukon", "7 columns of 1, 6, 7, 8, 9, 10 and 11 cards. Up to 5 cards"),
        ("klondike", "6 and 7 cards. Only the card at the free end of each is face up."),
        ("pyramid", "Stock. 24 cards, the top one face up."),
        ("tripeaks", "rows of 3, 6, 9 and 10 cards. Only the free cards are face up."),
        ("golf", "Stock. 16 cards, face down.Waste. Starts with one card."),
    ],
)
def test_the_layout_is_told_in_words(game, phrase):
    assert says(game, phrase)


@pytest.mark.parametrize("game", GAMES)
def test_the_diagram_shows_the_table_and_one_card_of_each_other_pile(game):
    variant = get_variant(game)
    areas = areas_of(variant)
    diagram = diagram_of(variant, areas)
    piles = sum(len(area.piles) for area in areas[1:])
    assert len({(shape.x, shape.y) for shape in diagram.shapes}) == len(on_table(game)) + piles
    backs = face_down(game) + bool(variant.stock and not variant.stock.top_face_up)
    assert sum(shape.card == "??" for shape in diagram.shapes) == backs
    assert sum(shape.is_beak for shape in diagram.shapes) == (game == "penguin")


@pytest.mark.parametrize("language", ["en", "sv", "da"])
@pytest.mark.parametrize("game", GAMES)
def test_each_guide_renders_in_each_language(game, language):
    variant = get_variant(game)
    html = render(variant, language)
    assert (html.count("<h1"), html.count("<h2"), html.count("<h3")) == (0, 1, 8)
    assert not re.search(r"<script|style=|%\(|\{[{%]", html)
    assert ("The goal" in html) == (language == "en")
    with translation.override(language):
        links = {reverse("free", args=[other]) for other in GAMES if other != game}
        links.add(reverse("daily", args=[game]))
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
    assert links == ["/australian/daily/", "/golf/"]


@pytest.fixture
def baker(settings, monkeypatch):
    """Offered under a route that exists, since the catalogue is read once for the process."""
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


def catalogue(path):
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
@pytest.mark.parametrize("language", ["sv", "da"])
def test_every_text_is_translated_and_compiled(language, tmp_path):
    copy = shutil.copytree(APP, tmp_path / "guides")
    extract = [sys.executable, "-m", "django", "makemessages", "--no-obsolete", "-l", language]
    subprocess.run(extract, cwd=copy, check=True, env={"PATH": os.environ["PATH"]})
    source = copy / "locale" / language / "LC_MESSAGES" / "django.po"
    for flaw in ("--untranslated", "--only-fuzzy"):
        assert not subprocess.check_output(["msgattrib", flaw, source], text=True)
    subprocess.run(["msgfmt", "--check-format", "-o", tmp_path / "new.mo", source], check=True)
    assert catalogue(tmp_path / "new.mo") == catalogue(source.with_suffix(".mo"))
