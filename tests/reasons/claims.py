"""What each reason claims, checked with the engine alone. It shares no code with the reasons."""

from itertools import pairwise, takewhile
from types import SimpleNamespace

from games import solver
from games.engine import Move, is_won, legal_moves, play, refusal
from games.engine.building import base_rank, follows
from games.engine.cards import rank
from games.engine.moves import DEAL_ROW, TURN_STOCK, TURN_WASTE

STOCK_MOVES = (TURN_STOCK, TURN_WASTE, DEAL_ROW)


def event(before, move):
    """A move, with the cards that it takes and the card that they land on."""
    piles, taken, on = before.piles, (), None
    if move.is_pair:
        taken = (piles[move.source][-1], piles[move.target][-1])
    elif move not in STOCK_MOVES:
        taken = piles[move.source][-move.cards :]
        on = next(iter(piles.get(move.target, ())[-1:]), None) if move.target != "f" else None
    card = taken[0] if taken else None
    after = play(before, move)
    return SimpleNamespace(move=move, taken=taken, card=card, on=on, before=before, after=after)


def events(position, line):
    found = []
    for move in line:
        found.append(event(found[-1].after if found else position, move))
    return found


def pile_of(position, card):
    return next(name for name, pile in position.piles.items() if card in pile)


def lying_on(position, card):
    name = pile_of(position, card)
    pile = position.piles[name]
    covers = getattr(position.variant, "covers", {}).get(name, ())
    return {*pile[pile.index(card) + 1 :], *(at for each in covers for at in position.piles[each])}


def empty(position, kind):
    return [name for name, pile in position.piles.items() if name[0] == kind and not pile]


def is_needed(position, card):
    face = position.deck[card]
    heights = [len(position.piles[name]) for name in position.variant.homes[face[1]]]
    return (rank(face) - base_rank(position)) % 13 in heights


def goes_home_before(position, card, other):
    faces = [position.deck[at] for at in (card, other)]
    first, second = ((rank(face) - base_rank(position)) % 13 for face in faces)
    return faces[0][1] == faces[1][1] and first < second


def turns_up(each):
    turned = each.before.face_down - each.after.face_down
    return any(pile_of(each.before, card)[0] == "t" for card in turned)


def collected(each):
    return each.after.piles.get("f", ())[len(each.before.piles.get("f", ())) :]


def real_moves(position):
    """All but those with the stock, from a foundation, or from one empty place to another."""

    def is_idle(move):
        is_whole = move.cards == len(position.piles[move.source])
        return move.source[0] == move.target[0] and is_whole and not position.piles[move.target]

    moves = (move for move in legal_moves(position) if move not in STOCK_MOVES)
    return [
        event(position, m) for m in moves if m.source[0] != "f" and (m.is_pair or not is_idle(m))
    ]


def is_lost(position):
    """The tactics have their own tests. Here it is enough that the solver finds no win."""
    return solver.solve(position, 1).verdict != "won"


class Line:
    """The first move of a line, and the later ones."""

    def __init__(self, played, seen):
        self.first, *self.later = played
        self.before, self.after, self.seen = self.first.before, self.first.after, seen
        self.deck, self.variant = self.before.deck, self.before.variant

    def uncovers(self, card):
        return bool(lying_on(self.before, card) & set(self.first.taken))

    def frees(self, card):
        return self.uncovers(card) and not lying_on(self.after, card)

    def digs(self, card):
        return self.uncovers(card) and bool(lying_on(self.after, card))

    def then(self, test):
        return any(map(test, self.later))

    def puts(self, card, on):
        return self.then(lambda e: (e.card, e.on) == (card, on))

    def sends_home(self, card):
        return self.then(lambda e: e.card == card and e.move.target == "f")

    def sends_after(self, card, other):
        is_next = self.deck[card][1] == self.deck[other][1]
        is_next &= (rank(self.deck[card]) - rank(self.deck[other])) % 13 == 1
        return is_next and self.sends_home(card)

    def puts_in(self, card, kind):
        return self.then(lambda e: e.card == card and e.move.target in empty(e.before, kind))

    def fills_source(self, card):
        source = self.first.move.source
        return self.then(lambda e: (e.card, e.on, e.move.target) == (card, None, source))

    def pairs(self, *cards):
        return self.then(lambda e: set(e.taken) == set(cards))

    def fetches(self, card):
        """The line only turns the stock until this card is at hand."""
        turns = [self.first, *takewhile(lambda e: not e.taken, self.later)]
        tops = [turns[-1].after.piles[name][-1:] for name in "sw"]
        return not self.first.taken and (card,) in tops

    def awaits_child(self, card):
        unseen = set(range(len(self.deck))) - self.seen
        return any(follows(self.variant, self.deck[at], self.deck[card]) for at in unseen)

    def empties(self, kind):
        return self.first.move.source in empty(self.after, kind)

    def could_play(self, *cards):
        return not self.first.taken and any(
            e.taken[: len(cards)] == cards for e in real_moves(self.before)
        )

    def waits_for_stock(self, card, blocked):
        places = [
            at for at, face in enumerate(self.deck) if follows(self.variant, self.deck[card], face)
        ]
        return (
            card in lying_on(self.before, blocked)
            and goes_home_before(self.before, blocked, card)
            and {pile_of(self.before, at) for at in places} == {"s"}
        )

    def gains_nothing(self):
        return not any(
            e.move.target == "f"
            or turns_up(e)
            or collected(e)
            or not refusal(e.after, Move(e.move.source, "f"))
            for e in real_moves(self.before)
        )

    def is_trap(self, card):
        return any(e.card == card and is_lost(e.after) for e in real_moves(self.before))

    def is_unneeded(self, card):
        """Every card that fits on it is home, or can go there as soon as it is free."""
        deck, home = self.deck, lambda at: pile_of(self.after, at)[0] == "f"
        fitting = (at for at in range(len(deck)) if follows(self.variant, deck[at], deck[card]))
        return all(home(at) for at in fitting)

    def needs_cell(self, card):
        def fails_with_one_fewer(e):
            cells = empty(e.before, "c")
            return cells and refusal(e.before.with_piles({cells[0]: (card,)}), e.move)

        return self.then(lambda e: e.card == card and fails_with_one_fewer(e))

    def digs_face_down(self, card):
        pile = self.after.piles[self.first.move.source]
        under = pile[pile.index(card) - 1]
        is_turned = self.then(lambda e: under not in e.after.face_down)
        return self.uncovers(card) and under in self.after.face_down and is_turned


def _dug(verb):
    def is_so(t, card):
        return getattr(t, verb)(card)

    return {
        f"{verb}_needed": lambda t, a: is_so(t, a) and is_needed(t.after, a) and t.sends_home(a),
        f"{verb}_home": lambda t, a, b: is_so(t, a) and t.sends_after(a, b),
        f"{verb}_place": lambda t, a, b: is_so(t, a) and t.puts(b, a),
        f"{verb}_to_build": lambda t, a, b: is_so(t, a) and t.puts(a, b),
        f"{verb}_to_column": lambda t, a: is_so(t, a) and t.puts_in(a, "t"),
        f"{verb}_pair": lambda t, a, b: is_so(t, a) and t.pairs(a, b),
        f"{verb}_king": lambda t, a: is_so(t, a) and t.deck[a][0] == "K" and t.pairs(a),
    }


OF_MOVES = {
    **_dug("frees"),
    **_dug("digs"),
    "wins": lambda t: is_won(t.after),
    "turns_up": lambda t: turns_up(t.first),
    "digs_face_down": Line.digs_face_down,
    "readies": lambda t, a: t.frees(a) and t.awaits_child(a),
    "uncovers": Line.frees,
    "empties": lambda t: t.empties("t"),
    "empties_for": lambda t, a: t.empties("t") and t.fills_source(a),
    "clears_for": lambda t, a: not t.empties("t") and t.fills_source(a),
    "frees_cell": lambda t: len(empty(t.after, "c")) > len(empty(t.before, "c")),
    "frees_cell_for": lambda t, a: t.empties("c") and t.puts_in(a, "c"),
    "makes_room": lambda t, a: t.empties("c") and t.needs_cell(a),
    "allows_deal": lambda t: refusal(t.before, DEAL_ROW) and not refusal(t.after, DEAL_ROW),
    "safe": lambda t, a: (t.first.card, t.first.move.target) == (a, "f") and t.is_unneeded(a),
    "lets_follow": lambda t, a: t.first.move.target == "f" and t.sends_after(a, t.first.card),
    "goes_home": lambda t, a: t.first.card == a and is_needed(t.before, a),
    "brings_for": lambda t, a, b: (
        pile_of(t.before, a)[0] != "t" == pile_of(t.after, a)[0] and t.puts(b, a)
    ),
    "brings_ready": lambda t, a: (
        pile_of(t.before, a)[0] != "t" == pile_of(t.after, a)[0] and t.awaits_child(a)
    ),
    "gathers": lambda t, a, b: a in t.first.taken and t.puts(b, a),
    "joins": lambda t, a, b: (t.first.card, t.first.on) == (a, b) and t.deck[a][1] == t.deck[b][1],
    "builds_suit": lambda t, a: t.then(lambda e: {a, t.first.card} <= set(collected(e))),
    "completes": lambda t, a: t.deck[a][0] == "K" and a in collected(t.first),
    "saves": lambda t, a: t.before.piles["w"][-1] == t.first.card == a and t.before.piles["s"],
    "from_waste": lambda t, a: pile_of(t.before, a) == "w" != pile_of(t.after, a),
    "builds": lambda t, a, b: (t.first.card, t.first.on) == (a, b),
    "on_the_way": lambda t: True,
    "frees_next": lambda t, a: t.frees(a) and t.later[0].card == a,
    "frees_chain": lambda t, a, b: (
        t.frees(a)
        and lying_on(t.after, b) <= {a}
        and abs(rank(t.deck[a]) - rank(t.deck[b])) in ((1, 12) if t.variant.wrap else (1,))
    ),
    "leads_on": lambda t, a: t.later[0].card == a,
    "leads_on_twice": lambda t, a, b: [e.card for e in t.later[:2]] == [a, b],
    "king": lambda t, a: t.first.taken == (a,) and t.deck[a][0] == "K",
    "uncovers_for_later": Line.frees,
    "loosens": Line.digs,
    "loosens_face_down": lambda t: any(map(t.digs, t.after.face_down)),
    "thins_stock": lambda t: sorted(pile_of(t.before, at) for at in t.first.taken) == ["s", "w"],
    "clears_place": lambda t, a: a in t.first.taken and not t.after.piles[pile_of(t.before, a)],
    "fetches_needed": lambda t, a: t.fetches(a) and is_needed(t.before, a),
    "fetches_to_build": lambda t, a, b: t.fetches(a) and t.puts(a, b),
    "fetches_to_column": lambda t, a: t.fetches(a) and t.puts_in(a, "t"),
    "fetches_pair": lambda t, a, b: t.fetches(a) and t.pairs(a, b),
    "fetches_king": lambda t, a: t.fetches(a) and t.deck[a][0] == "K",
    "fetches_start": lambda t, a, b: t.fetches(a) and t.puts(b, a),
    "nothing_else": lambda t: not real_moves(t.before),
    "no_pair": lambda t: not real_moves(t.before),
    "no_neighbour": lambda t, a: t.before.piles["w"][-1] == a and not real_moves(t.before),
    "place_in_stock": Line.waits_for_stock,
    "no_gain": Line.gains_nothing,
    "no_gain_face_down": Line.gains_nothing,
    "avoids_knot": lambda t, a, b: t.is_trap(a),
    "avoids_own_knot": Line.is_trap,
    "waits": lambda t, a: t.could_play(a) and pile_of(t.before, a) == pile_of(t.after, a),
    "passes_by": lambda t, a: t.could_play(a) and pile_of(t.before, a) in "sw",
    "keeps": Line.could_play,
    "pair_waits": Line.could_play,
}


class Mistake:
    """A move, and a win that starts from the same position."""

    def __init__(self, made, win):
        self.made, self.win = made, win
        self.before, self.after, self.deck = made.before, made.after, made.before.deck
        # Until the win moves the card itself, or else until it too goes to the stock.
        self.first = list(takewhile(lambda e: e.card != made.card, win))

    def covers(self, card):
        return self.made.card in lying_on(self.after, card) - lying_on(self.before, card)

    def win_puts(self, card, on):
        return any((e.card, e.on) == (card, on) for e in self.win)

    def first_fills(self, card, kind):
        return any(e.card == card and e.move.target in empty(e.before, kind) for e in self.first)

    def takes_last(self, kind):
        return [self.made.move.target] == empty(self.before, kind) and not empty(self.after, kind)

    def is_knot(self, card, under):
        can_move = any(e.card == card for e in real_moves(self.after))
        return card in lying_on(self.after, under) and not can_move and is_lost(self.after)

    def is_stranded(self, card):
        return pile_of(self.after, card)[0] == "t" and is_lost(self.after)

    def is_stuck(self):
        return not real_moves(self.after) and not set(legal_moves(self.after)) & set(STOCK_MOVES)

    def buries(self, card):
        return (
            not self.made.taken and not lying_on(self.before, card) and lying_on(self.after, card)
        )


OF_MISTAKES = {
    "knot": Mistake.is_knot,
    "knot_over_place": lambda m, a, b, place: m.is_knot(a, b) and a in lying_on(m.after, place),
    "leaves_knot": Mistake.is_knot,
    "lands_in_knot": lambda m, a, b: m.is_knot(a, b) and a not in lying_on(m.before, b),
    "no_partner": Mistake.is_stranded,
    "stranded": Mistake.is_stranded,
    "no_move": Mistake.is_stuck,
    "cells_full": lambda m: not empty(m.after, "c") and m.is_stuck(),
    "last_cell": lambda m: m.takes_last("c") and m.is_stuck(),
    "dead_end": lambda m: is_lost(m.after),
    "buries_playable": lambda m, a: m.buries(a) and any(a in e.taken for e in real_moves(m.before)),
    "buries_needed": lambda m, a: m.buries(a) and any(a in e.taken for e in m.first),
    "turns_too_soon": lambda m, a: not m.made.taken and m.win[0].card == a,
    "home_too_soon": lambda m, a, b: pile_of(m.after, a)[0] == "f" and m.win_puts(b, a),
    "takes_parent": lambda m, a, b: m.made.card == a and m.win_puts(b, a),
    "takes_cell": lambda m, a: m.takes_last("c") and m.first_fills(a, "c"),
    "takes_column": lambda m, a: m.takes_last("t") and m.first_fills(a, "t"),
    "takes_place": lambda m, a, b: m.made.on == a and m.win_puts(b, a),
    "covers_place": lambda m, a, b: m.covers(a) and m.win_puts(b, a),
    "covers_home": lambda m, a: (
        m.covers(a) and any((e.card, e.move.target) == (a, "f") for e in m.first)
    ),
    "covers_mover": lambda m, a: m.covers(a) and any(e.card == a for e in m.first),
    "place_for_unseen": lambda m, a: any(e.on == a and e.card in m.after.face_down for e in m.win),
    "column_for_unseen": lambda m: any(
        m.takes_last("t") and m.first_fills(at, "t") for at in m.after.face_down
    ),
    "tangles": lambda m, a, b: (
        a in lying_on(m.after, b) - lying_on(m.before, b) and goes_home_before(m.after, b, a)
    ),
    "needs_cells": lambda m: (
        m.made.move.target[0] == "c" and any(not empty(e.after, "c") for e in m.first)
    ),
    "shifts_stock": lambda m, a: pile_of(m.before, a) == "w" and m.before.variant.stock.draw > 1,
    "wrong_place": lambda m, a, b: m.made.card == a and m.made.on != b and m.win_puts(a, b),
    "takes_partner": lambda m, a, b: (
        a in m.made.taken and b not in m.made.taken and any({a, b} == set(e.taken) for e in m.win)
    ),
    "takes_link": lambda m, a, b: (
        m.made.card == a != m.win[0].card and (a, b) in pairwise(e.card for e in m.win)
    ),
    "wrong_card": lambda m, a, b: (m.win[0].card, m.made.card) == (a, b) and a != b,
    "spent_early": lambda m, a: m.made.card == a and any(e.card == a for e in m.win[1:]),
}
