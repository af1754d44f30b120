"""Helpers that read a guide, and that ask the engine whether a statement is true."""

import json
from html import unescape

from django.template import Context, Template
from django.utils import translation
from django.utils.html import strip_tags

from games.engine import get_variant, parse_move, play, refusal
from games.engine.cards import RANKS
from games.engine.catalogue import BUILT_IN_RULES
from tests.support.positions import arranged, shuffled

GAMES = sorted(path.stem for path in BUILT_IN_RULES.glob("*.json"))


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


# The check for each rule, tip and answer, by the start of its English text or heading. For advice,
# it checks the rule or the count that the advice rests on.
EVIDENCE = {}


def shows(*openings):
    def register(check):
        EVIDENCE.update(dict.fromkeys(openings, check))
        return check

    return register
