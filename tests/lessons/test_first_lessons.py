"""Every variant's first lesson is sound, and teaches the rules that it has."""

import re

import pytest

from games.engine import Building, deal, get_variant, is_won, legal_moves, play, variants
from games.engine.guess import guess
from games.lessons.first import first_lesson
from tests.lessons.rule_files import changed_variants
from tests.lessons.soundness import check_position

BUILDING = "goal build {} undo win"
STEPS = {
    "penguin": BUILDING.format("lift cell beak wrap gap"),
    "australian": BUILDING.format("lift gap stock"),
    **dict.fromkeys(["freecell", "eightoff"], BUILDING.format("lift cell gap")),
    "scorpion": BUILDING.format("turn_up lift gap stock"),
    "fortythieves": BUILDING.format("gap stock"),
    **dict.fromkeys(["klondike", "klondike3"], BUILDING.format("turn_up lift gap stock redeal")),
    **dict.fromkeys(["spider", "spider2", "spider4"], BUILDING.format("turn_up lift gap stock")),
    **dict.fromkeys(["yukon", "russian"], BUILDING.format("turn_up lift gap")),
    "pyramid": "goal courts king cover stock redeal undo win",
    **dict.fromkeys(["tripeaks", "golf"], "goal king cover stock undo win"),
}


def face_up(position):
    return {card for pile in position.visible_piles().values() for card in pile}


def check_step(step):
    check_position(step.position)
    reached = [step.position]
    for task in step.tasks:
        assert all(set(re.findall(r"\[(..)\]", task.text)) <= face_up(each) for each in reached)
        if task.answers == ("undo",):
            assert not any(map(is_won, reached))
        elif task.answers:
            ways = [[m for m in legal_moves(each) if str(m) in task.answers] for each in reached]
            assert all(ways)
            reached = [play(at, m) for at, moves in zip(reached, ways, strict=True) for m in moves]
        else:
            while not is_won(reached[-1]):
                reached.append(play(reached[-1], guess(reached[-1], reached)))


def step_of(game, name):
    return next(step for step in first_lesson(get_variant(game)) if step.name == name)


@pytest.mark.parametrize("game", variants())
def test_a_lesson_has_a_sound_step_for_each_rule(game):
    steps = first_lesson(get_variant(game))
    assert " ".join(step.name for step in steps) == STEPS[game]
    for step in steps:
        check_step(step)


def moves_singly(variant):
    return variant.lift == "single" or (variant.lift == "sequence_by_cells" and not variant.cells)


def rules_to_teach(variant):
    """The steps that a variant must have, unless its table or pack is very small."""
    stock, opening = variant.stock, deal(variant, variant.pack)
    rules = {"goal": True, "undo": True, "win": True, "stock": stock}
    rules["redeal"] = stock and stock.to == "waste" and stock.passes != 1
    if isinstance(variant, Building):
        rules |= {
            "build": True,
            "lift": not moves_singly(variant),
            "gap": True,
            "wrap": variant.wrap,
        }
        rules |= {"cell": variant.cells, "beak": variant.foundations == "beak"}
        rules["turn_up"] = opening.face_down - set(opening.piles.get("s", ()))
    else:
        rules |= {"king": True, "courts": variant.play == "pairs"}
        rules["cover"] = variant.depth > 1 or any(variant.covers.values())
    return {name for name, applies in rules.items() if applies}


def is_ordinary(variant):
    if not isinstance(variant, Building):
        return len(variant.tableau) > 2 and len(variant.rows[-1]) > 1
    if moves_singly(variant) and variant.foundations == "sequences":
        return False
    has_both_colours = set(variant.suits) & set("DH") and set(variant.suits) & set("CS")
    # A whole suit cannot be built in alternate colours.
    can_build = variant.build != "alternate" or (
        has_both_colours and variant.foundations != "sequences"
    )
    return len(variant.tableau) > 2 and bool(can_build)


def test_any_rule_file_gets_a_sound_lesson_of_its_own_rules(tmp_path):
    ordinary = 0
    for variant in changed_variants(tmp_path, 150):
        steps = first_lesson(variant)
        for step in steps:
            check_step(step)
        taught, rules = {step.name for step in steps}, rules_to_teach(variant)
        assert taught, variant
        assert taught == rules if is_ordinary(variant) else taught <= rules, variant
        ordinary += is_ordinary(variant)
    assert ordinary > 100


def test_every_way_to_the_goal_is_an_answer_and_no_other_move_is():
    uncover, send_home = step_of("penguin", "beak").tasks
    assert set(uncover.answers) == {"t1-t3", *(f"t1-c{n}" for n in range(1, 8))}
    assert send_home.answers == ("t1-f",)
    gap = step_of("freecell", "gap")
    assert set(gap.tasks[0].answers) == {f"t1-t{n}" for n in range(2, 9)}
    assert "t1-c1" in map(str, legal_moves(gap.position))
