import json
import os
import pty
import termios

import pytest

from games.engine import is_won, play_line
from tests.solver.commands import kabale
from tests.support.deals import KNOWN
from tests.support.positions import dealt, shuffled

DECK, PROOF = KNOWN["australian"]
GAME = {"game": "australian", "deck": DECK}


def test_replay_gives_the_status_the_piles_and_the_legal_moves():
    lines = [GAME | {"other": 1}, GAME | {"moves": PROOF}, GAME | {"moves": ["s-w", "w-s", "s-w"]}]
    done, (opening, won, illegal) = kabale("replay", lines=lines)
    assert (done.returncode, done.stderr) == (0, "")
    assert opening.items() >= {"status": "playing", "deck": DECK, "face_down": {"s": 24}}.items()
    assert opening["piles"]["t2"] == DECK.split()[1:28:7]
    assert "s-w" in opening["legal"]
    assert (won["status"], won["legal"]) == ("won", [])
    assert (illegal["status"], illegal["at"]) == ("illegal", 2)
    assert illegal["reason"] == "The stock still holds cards."
    assert illegal["piles"]["w"] == [DECK.split()[28]]


def test_solve_wins_from_after_the_given_moves():
    spoilt = GAME | {"moves": ["s-w"] * 24}
    lines = [GAME, GAME | {"moves": PROOF[:20]}, GAME | {"moves": PROOF}, spoilt]
    done, answers = kabale("solve", lines=lines)
    assert done.returncode == 0
    assert [answer["verdict"] for answer in answers] == ["won", "won", "won", "lost"]
    for line, answer in zip(lines[:3], answers, strict=False):
        assert is_won(play_line(dealt("australian", DECK), line.get("moves", []) + answer["moves"]))
    assert answers[0]["states"] > 0 < answers[0]["cpu_ms"]


@pytest.mark.parametrize("command", ["replay", "solve"])
def test_a_bad_line_gets_its_cause_and_the_rest_still_run(command):
    cards = DECK.split()
    cases = [
        ("{", "not JSON"),
        ("", "empty"),
        ("[]", "must be an object"),
        ("[" * 100_000, "nested too deeply"),
        ("x" * 3_000_000, "longer than"),
        ({"deck": DECK}, '"game" is missing'),
        (GAME | {"game": "chess"}, "unknown game 'chess'"),
        (GAME | {"deck": cards}, '"deck" must be a string'),
        (GAME | {"deck": " ".join(cards[1:])}, f"51 cards, not 52; missing: {cards[0]}"),
        (GAME | {"deck": DECK.replace(cards[0], cards[1])}, f"too many: {cards[1]}"),
        (GAME | {"deck": DECK.replace(cards[2], "1X")}, "card 3 is '1X'"),
        (GAME | {"moves": "s-w"}, '"moves" must be a list'),
    ]
    done, (*errors, good) = kabale(command, lines=[*(line for line, _ in cases), GAME])
    assert done.returncode == 1
    for number, ((_, cause), answer) in enumerate(zip(cases, errors, strict=True), start=1):
        assert cause in answer["error"]
        assert answer["line"] == number
    assert errors[-1]["deck"] == DECK
    assert "error" not in good


def test_solve_names_an_illegal_move():
    _, [answer] = kabale("solve", lines=[GAME | {"moves": ["s-w", "w-s"]}])
    assert answer["error"] == "Move 2 is illegal: The stock still holds cards."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    games = [{"game": "golf", "deck": " ".join(shuffled("golf", n).deck)} for n in range(2)]
    path = tmp_path / "deals.jsonl"
    path.write_text(
        "\r\n".join([*map(json.dumps, games), "", "", ""]), encoding=encoding, newline=""
    )
    assert kabale("replay", path)[1] == kabale("replay", lines=games)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", "absent.jsonl"], "cannot read absent.jsonl"),
        (["solve", "--seconds=0"], "above 0"),
    ],
)
def test_bad_arguments_are_explained(arguments, cause):
    done, _ = kabale(*arguments)
    assert done.returncode != 0
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("size", [(24, 80), (0, 0)])
def test_a_terminal_gets_a_progress_bar(tmp_path, size):
    path = tmp_path / "deals.jsonl"
    path.write_text(f"{json.dumps(GAME)}\n" * 3)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, size)
    _, answers = kabale("replay", path, stderr=terminal)
    os.close(terminal)
    assert len(answers) == 3
    assert b"/3 [" in os.read(screen, 4096)
    os.close(screen)
