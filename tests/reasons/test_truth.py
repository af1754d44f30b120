"""Every reason is true, names only seen cards, and stays true if the others are shuffled."""

import random
from dataclasses import replace

import pytest

from games import reasons
from games.engine import History, deal, get_variant, legal_moves, parse_move, refusal, variants
from games.reasons.sentences import SENTENCES
from games.tactics.refuting import refute
from tests.reasons.claims import OF_MISTAKES, OF_MOVES, Line, Mistake, event, events
from tests.support.deals import FREE, KNOWN
from tests.support.positions import dealt, playout, shuffled

LOOK_AHEAD = 30


def stock(game, **changes):
    return replace(get_variant(game).stock, **changes)


# Rules that no game of ours has, but that a rule file can give.
ODD_RULES = [
    ("klondike", {"cells": 2, "lift": "sequence_by_space", "empty_column": "any"}),
    ("klondike", {"build": "any", "wrap": True, "stock": stock("klondike", draw=2, passes=2)}),
    ("klondike", {"stock": stock("klondike", top_face_up=True, starts_waste=True)}),
    ("klondike", {"lift": "group", "stock": stock("spider")}),
    ("spider2", {"cells": 1, "lift": "group"}),
    ("golf", {"stock": stock("golf", passes=None, starts_waste=False)}),
    ("golf", {"play": "pairs", "covered_face_down": True}),
    ("pyramid", {"covered_face_down": True, "stock": stock("pyramid", draw=3, top_face_up=False)}),
]


def with_others_shuffled(position, seen, chance):
    unseen = sorted(set(range(len(position.deck))) - seen)
    moved = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    return replace(
        position, deck=tuple(position.deck[moved.get(at, at)] for at in range(len(position.deck)))
    )


def with_seen_cards(position, played, seen):
    """Those of the events that use only seen cards, and can still happen without the rest."""
    kept = []
    for each in played:
        if seen.issuperset({*each.taken, each.on} - {None}) and not refusal(position, each.move):
            again = event(position, each.move)
            if (again.taken, again.on) == (each.taken, each.on):
                kept.append(again)
                position = again.after
    return kept


def moments(opening, line, chance, share):
    """Some positions on the line, each with the rest of it. Now and then a peek is undone."""
    history = History(opening)
    for n, move in enumerate(line):
        if chance.random() < 0.03:
            for step in [*map(str, (peek := line[n : n + 8])), *["undo"] * len(peek)]:
                history.step(step)
        if chance.random() < share:
            yield history.position, line[n:], set(history.seen)
        history.step(str(move))


def check_hints(opening, line, chance, share):
    codes = set()
    for position, rest, seen in moments(opening, line, chance, share):
        code, cards, _ = reason = reasons.of_move(position, rest, seen)
        told = f"{rest[0]}: {reasons.sentence(reason, position.deck)} {position.visible_piles()}"
        assert seen.issuperset(cards), told
        played = events(position, rest[:LOOK_AHEAD])
        other = with_seen_cards(with_others_shuffled(position, seen, chance), played, seen)
        assert OF_MOVES[code](Line(other, seen), *cards), told
        codes.add(code)
    return codes


def check_mistakes(opening, line, chance, share):
    codes = set()
    for position, win, seen in moments(opening, line, chance, share):
        others = [move for move in legal_moves(position) if move != win[0]]
        for move in chance.sample(others, min(2, len(others))):
            made = event(position, move)
            shown = seen | (position.face_down - made.after.face_down)
            if reason := reasons.of_mistake(position, move, win, shown):
                told = (
                    f"{move}: {reasons.sentence(reason, position.deck)} {position.visible_piles()}"
                )
                assert shown.issuperset(reason.cards), told
                assert OF_MISTAKES[reason.code](
                    Mistake(made, events(position, win)), *reason.cards
                ), told
                codes.add(reason.code)
    return codes


def known_lines(game):
    for deck, line in (KNOWN[game], FREE[game]):
        yield dealt(game, deck), [parse_move(move) for move in line]


@pytest.mark.parametrize("game", variants())
def test_a_hints_reason_holds_whatever_the_unseen_cards_are(game):
    chance = random.Random(game)
    codes = [check_hints(*each, chance, share=70 / len(each[1])) for each in known_lines(game)]
    assert len(set.union(*codes)) >= 5
    assert "on_the_way" not in set.union(*codes)


@pytest.mark.parametrize(("game", "changes"), ODD_RULES)
def test_it_holds_for_other_rules_and_for_any_line(game, changes):
    variant, chance = replace(get_variant(game), **changes), random.Random(game)
    opening = deal(variant, tuple(chance.sample(variant.pack, len(variant.pack))))
    line = [move for move, _ in playout(opening, seed=1, length=70)]
    assert len(check_hints(opening, line, chance, share=1)) >= 3


@pytest.mark.parametrize("game", variants())
def test_what_is_said_of_a_move_against_a_win_is_true(game):
    chance = random.Random(game)
    codes = [check_mistakes(*each, chance, share=15 / len(each[1])) for each in known_lines(game)]
    assert set.union(*codes)


@pytest.mark.parametrize(
    ("game", "code"), [("australian", "knot_over_place"), ("penguin", "cells_full")]
)
def test_what_is_said_at_the_end_of_a_refutation_is_true(game, code):
    codes = set()
    for seed in range(8):
        opening = shuffled(game, seed)
        line = [move for move, _ in playout(opening, seed, length=40)]
        for made in events(opening, line)[::4]:
            if (proof := refute(made.after)) and not proof.line:
                reason = reasons.of_refutation(made.after, proof)
                if reason.code != "no_progress":
                    assert OF_MISTAKES[reason.code](Mistake(made, []), *reason.cards), reason
                codes.add(reason.code)
    assert code in codes


def test_every_sentence_about_the_cards_has_a_check():
    about_verdicts = {"luck", "lost", "guess", "no_guess", "is_won", "no_progress"}
    assert SENTENCES.keys() == {*OF_MOVES, *OF_MISTAKES, *about_verdicts}
