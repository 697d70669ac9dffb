import io
import json
import os
import re
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.cards import each, write_cards
from bot.levels import Level
from bot.records import read_record, read_rules, write_record, write_rules
from bot.replay import MAX_LINE_BYTES, adviser, replay
from tests.support.positions import (
    A_SUIT_EACH,
    CLASSIC,
    TABLES,
    played_out,
    positions,
    random_rules,
)

HANDS = [write_cards(each(hand)) for hand in A_SUIT_EACH]
HOLD = {"pass": "hold", "hands": HANDS}
THREE = [write_cards(each(CLASSIC.changed(players=3).deck)[17 * s :][:17]) for s in range(3)]
OF_THREE = {"rules": {"players": 3}, "hands": THREE}
QUEEN_TO_SHED = [
    "2C 5C 6C 7C 2D 3D 4D 5D 2S QS 2H 3H 4H",
    "3C 8C 9C 6D 7D 8D 3S 4S 5S 6S 5H 6H 7H",
    "4C TC JC 9D TD JD 7S 8S 9S TS 8H 9H TH",
    "QC KC AC QD KD AD JS KS AS JH QH KH AH",
]
CLUBS_SWEEP = HOLD | {"plays": " ".join(rank + suit for rank in "23456789TJQKA" for suit in "CDSH")}


def answers(data):
    out = io.StringIO()
    all_good = replay(io.BytesIO(data), out)
    found = [json.loads(line) for line in out.getvalue().splitlines()]
    assert all_good == (not any("error" in answer for answer in found))
    return found


def answer(record):
    (only,) = answers(json.dumps(record).encode())
    return only


@given(st.integers(0, 10**9), st.sampled_from(TABLES))
def test_any_position_and_its_rules_read_back(seed, table):
    rules = random_rules(Random(seed), **table)
    round_ = Random(seed).choice(list(positions(seed, rules)))
    assert read_record(write_record(round_)) == round_
    assert read_rules(write_rules(rules)) == rules


def test_rules_are_written_whole():
    assert json.loads(write_rules(CLASSIC))["queen_breaks_hearts"] is True


def test_a_finished_record_is_scored_from_its_cards():
    assert answer(CLUBS_SWEEP) == {"points": [0, 26, 26, 26]}
    assert answer(CLUBS_SWEEP | {"rules": {"mode": "plus"}}) == {"points": [0, 104, 104, 104]}


def test_an_unfinished_record_gets_the_turn_and_the_legal_cards():
    assert answer(HOLD | {"note": "ignored"}) == {"turn": 0, "legal": "2C"}
    assert answer(HOLD | {"plays": "2c, 10♦"})["legal"] == HANDS[2].replace(" QS", "")


def test_during_the_pass_the_lowest_seat_that_has_not_chosen_is_on_turn():
    record = {"pass": "left", "hands": HANDS, "passes": ["2C 3C 4C", "", "2S 3S 4S", ""]}
    assert answer(record) == {"turn": 1, "legal": HANDS[1]}


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"plays": "3C"}, "line 1, play 1: seat 0 must lead the 2♣"),
        ({"plays": "2C 2H"}, "line 1, play 2: seat 1 does not hold the 2♥"),
        ({"plays": "2C 2D QS"}, "play 3: seat 2 must keep penalty cards off the first trick"),
        ({"plays": CLUBS_SWEEP["plays"] + " 2C"}, "play 53: the round is over"),
        ({"plays": "2C 1X"}, "plays: '1X' is not a card"),
        ({"pass": "left", "plays": "2C"}, "play 1: seat 0 has not passed yet"),
        ({"pass": "left", "passes": ["2C", "", "", ""]}, "seat 0 must pass three"),
        ({"passes": ["2C 3C 4C", "", "", ""]}, "nothing is passed in a hold round"),
        ({"pass": "up"}, "line 1, pass: Input should be"),
        ({"hands": HANDS[:3]}, "hands: 4 players need one each, not 3"),
        ({"hands": [HANDS[0], *HANDS[:3]]}, "the 2♣ is dealt twice"),
        ({"hands": [HANDS[0] + " 2C", *HANDS[1:]]}, "seat 0 must have 13 cards, not 14"),
        ({"rules": {"target": 0}}, "rules: target must be from 1 to 1000"),
        ({"rules": {"jack": True}}, "rules.jack: Extra inputs"),
        ({"rules": {"jack_of_diamonds": "no"}}, "rules.jack_of_diamonds"),
        ({"scores": [0, 0, 0, 1.5]}, "scores.3"),
        ({"rules": {"teams": True, "players": 5}}, "rules: teams need 4 players, not 5"),
        ({"rules": {"teams": True}, "scores": [1, 2, 1, 3]}, "scores: seats 1 and 3 are partners"),
        ({"pass": "left2"}, "pass: 4 players cannot pass left2"),
        ({"scores": [0, 0, 0]}, "scores: 4 players need one each, not 3"),
        (OF_THREE | {"pass": "across"}, "pass: 3 players cannot pass across"),
        (OF_THREE | {"hands": [THREE[0].replace("3D", "2D"), *THREE[1:]]}, "2♦ is left out"),
        ({"points": [0, 0, 0, 0]}, "points: the round is not finished"),
        (CLUBS_SWEEP | {"points": [26, 0, 0, 0]}, "the cards score [0, 26, 26, 26], not"),
    ],
)
def test_a_bad_record_names_its_fault(change, error):
    assert error in answer(HOLD | change)["error"]


@pytest.mark.parametrize("junk", [b"{", b"[]", b"7", b"\xff\xfe{\0", b"[" * 5000])
def test_replay_names_the_bad_line_and_goes_on(junk):
    good = json.dumps(HOLD).encode()
    first, bad, last = answers(b"\n".join([good, b"", junk, good]))
    assert first == last == {"turn": 0, "legal": "2C"}
    assert bad["error"].startswith("line 3: ")


def test_a_file_saved_on_windows_reads_like_a_clean_one():
    lines = [write_record(played_out(seed)) for seed in range(3)]
    windows = ("\r\n".join(lines) + "\r\n\r\n").encode("utf-8-sig")
    assert answers(windows) == answers("\n".join(lines).encode())


def test_explain_adds_why_in_english(player):
    queen_to_shed = HOLD | {"hands": QUEEN_TO_SHED, "plays": "2C 3C 4C AC AS"}
    records = "\n".join(map(json.dumps, (queen_to_shed, HOLD))).encode()
    out = io.StringIO()
    assert replay(io.BytesIO(records), out, adviser(Level.HARD, 0, explains=True))
    shed, forced = map(json.loads, out.getvalue().splitlines())
    assert shed["advice"] == "QS"
    assert re.fullmatch(r"Get rid of the queen.+ After 2S .+ \d+% .+; after QS, 0%\.", shed["why"])
    assert forced["why"] == "It is your only legal card."


def test_the_line_limit_is_exact():
    longest = json.dumps(HOLD).encode().ljust(MAX_LINE_BYTES)
    fits, too_long, next_one = answers(longest + b"\r\n" + longest + b" \n" + longest)
    assert fits == next_one == {"turn": 0, "legal": "2C"}
    assert too_long == {"error": "line 2: longer than 64 KiB"}


def test_an_endless_line_is_refused_before_the_rest_of_it_is_read():
    out = io.StringIO()

    class Endless:
        def readline(self, size):
            return b"" if out.getvalue() else b"x" * size

    assert not replay(Endless(), out)
    assert "longer than 64 KiB" in out.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_too_little_memory_for_the_ai_is_named_as_the_cause():
    command = [
        "sh",
        "-c",
        'ulimit -v 200000; exec "$0" -m bot replay - --advise hard',
        sys.executable,
    ]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        command, input=json.dumps(HOLD), env=one_thread, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.startswith("Out of memory.")
