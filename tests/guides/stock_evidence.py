"""Checks the guides' statements on stocks and the clearing games against the engine."""

from games.engine import get_variant, is_won, legal_moves, play, play_line
from games.engine.cards import RANKS, rank
from tests.guides.probes import (
    allows,
    can,
    downwards,
    fits_on,
    in_stock,
    one_pass,
    passes,
    played_on,
    says,
    shows,
    upwards,
)
from tests.support.positions import arranged, shuffled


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


@shows("The stock deals one card to each column, from the left", "When may I deal the last three")
def the_last_cards_go_to_the_first_columns(game):
    assert in_stock(game) == 3
    dealt = play(arranged(game, t1="9H", s="<4S> <3S> <2S>"), "s-t")
    assert [dealt.top(f"t{n}") for n in range(1, 5)] == ["2S", "3S", "4S", None]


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
