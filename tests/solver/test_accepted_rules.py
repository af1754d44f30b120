"""No search takes on a rule that it does not know."""

from dataclasses import fields, make_dataclass, replace

import pytest

from games.engine import all_variants, get_variant
from games.solver import can_solve, solve
from games.solver.board.known_rules import UnknownRuleError
from games.solver.kernels import clearing, freecell, in_suit, klondike, penguin, spider, yukon
from tests.solver.odd_variants import changed, shuffle_of

KERNELS = {
    "golf": clearing,
    "pyramid": clearing,
    "freecell": freecell,
    "australian": in_suit,
    "klondike": klondike,
    "penguin": penguin,
    "spider": spider,
    "yukon": yukon,
}


def with_new_field(rules):
    extended = make_dataclass("New", [("jokers", int, 0)], bases=(type(rules),), frozen=True)
    return extended(**{field.name: getattr(rules, field.name) for field in fields(rules)})


def with_new_fields(variant):
    yield with_new_field(variant)
    if variant.stock:
        yield replace(variant, stock=with_new_field(variant.stock))


@pytest.mark.parametrize("game", KERNELS)
def test_a_new_field_is_refused_by_every_kernel_and_by_the_board(game):
    assert KERNELS[game].fits(get_variant(game))
    for variant in with_new_fields(get_variant(game)):
        assert not any(kernel.fits(variant) for kernel in KERNELS.values())
        assert not can_solve(variant)
        with pytest.raises(UnknownRuleError, match=f'"(jokers|stock)" of {game}'):
            solve(shuffle_of(variant, 0))


@pytest.mark.parametrize("rule", ["build", "lift", "empty_column", "foundations"])
def test_so_is_a_new_value(rule):
    for game in ("freecell", "australian", "klondike", "penguin", "spider", "yukon"):
        variant = changed(game, **{rule: "new"})
        assert not KERNELS[game].fits(variant)
        assert not can_solve(variant)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("freecell", {"copies": 2}),
        ("freecell", {"face_down": (1,) * 8}),
        ("australian", {"copies": 2}),
        ("penguin", {"lift": "sequence_by_cells"}),
        ("klondike", {"face_down": (0,) * 7}),
        ("spider", {"stock": {"fill_columns_first": False}}),
    ],
)
def test_rules_beyond_a_kernel_go_to_the_general_search(game, rules):
    assert not KERNELS[game].fits(changed(game, **rules))
    assert can_solve(changed(game, **rules))


def test_every_shipped_variant_can_be_solved():
    assert all(map(can_solve, all_variants().values()))
