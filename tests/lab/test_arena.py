import shlex
import sys

import pytest

from bot.errors import HostError
from bot.lab.arena import Match, play_pair, report, run
from bot.lab.statistics import estimate
from tests.support.positions import CLASSIC, PLUS, TABLES

EASY_OUTSIDE = shlex.join([sys.executable, "-m", "bot", "replay", "-", "--advise", "easy"])


def test_an_interval_is_about_two_standard_errors():
    assert str(estimate([0, 2] * 50)) == "+1.00 ± 0.20"


@pytest.mark.parametrize("how", [{}, {"solo": True}, {"whole_games": True}])
def test_a_player_is_exactly_level_with_itself_through_the_replay_protocol(how):
    match = Match("easy", EASY_OUTSIDE, CLASSIC.changed(rounds=2), seed=0, **how)
    pairs = [play_pair(match, number) for number in range(4)]
    assert [pair.margin for pair in pairs] == pytest.approx([0] * 4)
    assert [pair.wins for pair in pairs] == [0.25 if match.solo else 0.5] * 4


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_seat_is_taken_equally_often_and_partners_stay_together(table):
    match = Match("easy", "easy", CLASSIC.changed(**table), seed=0)
    for number in (0, 4, 8):
        seatings = match.seatings(number)
        assert sorted(seat for seats in seatings for seat in seats) == list(match.rules.seats)
        assert all(set(match.rules.side_of(s)) <= seats for seats in seatings for s in seats)
        assert play_pair(match, number).margin == pytest.approx(0)


@pytest.mark.parametrize(("weaker", "stronger"), [("easy", "normal"), ("normal", "hard")])
def test_each_level_beats_the_one_below(player, weaker, stronger):
    match = Match(stronger, weaker, CLASSIC, seed=0)
    margin = estimate([play_pair(match, number).margin for number in range(60)])
    assert margin.mean > margin.half_width


def test_ismcts_plays_every_pass_direction():
    pairs = [play_pair(Match("easy", "ismcts:20", CLASSIC, 0), number) for number in range(4)]
    assert "4 pairs, 0 dropped" in report(Match("easy", "ismcts:20", CLASSIC, 0), pairs)
    with pytest.raises(HostError, match="only classic"):
        play_pair(Match("easy", "ismcts", PLUS, 0), 0)


def test_a_run_saves_each_pair_and_resumes_even_from_a_line_cut_short(tmp_path):
    match = Match("easy", "easy", PLUS, seed=0)
    run(match, 3, tmp_path, workers=1)
    (saved,) = tmp_path.iterdir()
    saved.write_text(saved.read_text().replace('"margin":0.0', '"margin":6.0', 1)[:-5])
    assert "6 pairs, 0 dropped\nMargin: +1.00" in run(match, 6, tmp_path, workers=1)


def test_a_player_that_answers_nonsense_or_does_not_exist_is_named(tmp_path):
    babbler = shlex.join([sys.executable, "-c", "print('nonsense')"])
    assert "gave no advice" in play_pair(Match("easy", babbler, CLASSIC, 0), 0).dropped
    with pytest.raises(HostError, match="'hrad' is not a level"):
        play_pair(Match("easy", "hrad", CLASSIC, 0), 0)
