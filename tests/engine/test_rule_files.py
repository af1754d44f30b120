import json

import pytest

from games.engine import RuleFileError, variants
from games.engine.catalogue import BUILT_IN_RULES, read_rule_file


def test_thirteen_variants_make_ten_games_led_by_penguin_and_australian():
    assert list(variants())[:2] == ["penguin", "australian"]
    assert (len(variants()), len({variant.game for variant in variants().values()})) == (13, 10)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"family": "fishing"}, '"family" must be'),
        ({"build": "colour"}, '"build" must be one of suit, alternate, any'),
        ({"cells": "4"}, '"cells" cannot be "4"'),
        ({"cells": -1}, '"cells" cannot be -1'),
        ({"colums": [1]}, '"colums" is not a field'),
        ({"columns": [30, 30]}, "takes 60 of 52 cards"),
        ({"columns": [10, 10]}, "32 cards are left over"),
        ({"stock": {"to": "waste"}}, '"draw" is missing'),
        ({"suits": "CDX"}, '"suits" come from'),
        ({"copies": 2, "foundations": "beak"}, "one copy"),
    ],
)
def test_a_faulty_rule_file_is_refused_with_its_name_and_the_cause(tmp_path, change, cause):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(json.loads((BUILT_IN_RULES / "freecell.json").read_text()) | change))
    with pytest.raises(RuleFileError, match=f"mine.json: .*{cause}"):
        read_rule_file(path)
