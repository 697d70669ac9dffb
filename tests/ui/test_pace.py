import re
from itertools import count

import pytest

from bot.demo.reading import words
from bot.engine.cards import each
from bot.engine.round import Move
from bot.tables.pace import leader_takes_the_rest
from tests.support.positions import CLASSIC, positions
from tests.support.server import labels, on_turn, play, playable, privately
from tests.support.shown import cards_in


async def with_pace(server, seconds):
    server.settings.hearts_pace = seconds
    await server.restart()


async def test_preferences_are_kept_and_forgotten(server):
    person = server.person("person")
    assert "Speed: **normal**" in privately(await person.run("hearts preferences"))
    assert not server.query("SELECT * FROM identities")
    await person.run("hearts preferences", speed="fast", only_card=False)
    await server.restart()
    shown = words(await person.run_in_dm("hearts preferences"))
    assert "Speed: **fast**" in shown
    assert "waits for you" in shown
    await person.press("Forget me", await person.run("hearts forget-me"))
    assert "Speed: **normal**" in privately(await person.run("hearts preferences"))


async def test_at_instant_a_lone_game_has_no_waiting_and_each_move_costs_one_message(server):
    await with_pace(server, 60)
    (solo,) = await server.table_of("solo", target=50, ai="hard")
    for _ in range(2):
        await solo.press("Speed")
    assert "instant" in solo.text
    before, began = len(server.env.http_requests), server.env.now()
    await play(solo)
    state, made = await server.game(), server.env.http_requests[before:]
    assert state.game.is_over
    assert (server.env.now() - began).total_seconds() < 60
    others = [request for request in made if not request.path.startswith("/interactions/")]
    assert len(others) <= len(state.game.finished) + 1  # the board each round, and the result


async def test_at_instant_the_hand_recalls_the_tricks_that_needed_no_press(server):
    solo = server.person("solo")
    await solo.run("hearts preferences", speed="instant")
    await server.table_of(solo, rounds=4, passing="none")
    recalled_several = 0
    while playable(solo.hand):
        assert len(playable(solo.hand)) > 1
        before = (await server.game()).game.latest.public
        await solo.move()
        after = (await server.game()).game.latest.public
        if after.number == before.number and not after.is_over:
            since = after.tricks[len(before.tricks) :][-3:]
            assert {card for trick in since for card in trick.cards} <= set(cards_in(solo.text))
            recalled_several += len(since) > 1
    assert recalled_several


async def test_a_table_goes_at_its_slowest_players_speed_and_no_only_card_gives_a_hand_away(server):
    quick, slow = server.person("quick"), server.person("slow")
    await quick.run("hearts preferences", speed="instant", only_card=True)
    await server.table_of(quick, slow, rounds=2, passing="none")
    assert "instant" not in quick.text
    assert "Speed" not in labels(quick.hand)
    await slow.run("hearts preferences", speed="fast")
    assert "fast" in quick.text
    while on_turn([quick, slow]) is not quick or len(playable(quick.hand)) > 1:
        await play(quick, slow, moves=1)
    assert "Your turn" in quick.text


@pytest.mark.parametrize(
    ("speed", "only_card", "waits"),
    [("normal", None, True), ("fast", None, False), ("fast", False, True), ("normal", True, False)],
)
async def test_an_only_card_plays_itself_as_nobodys_move(server, speed, only_card, waits):
    solo = server.person("solo")
    options = {} if only_card is None else {"only_card": only_card}
    await solo.run("hearts preferences", speed=speed, **options)
    await server.table_of(solo, rounds=2, passing="none")
    choices = []
    while playable(solo.hand):
        choices.append(len(playable(solo.hand)))
        await solo.move()
    assert (1 in choices) == waits
    assert (await server.game()).chair_of(solo.id).own_moves == len(choices)


def every_ending(round_):
    if round_.public.is_over:
        return {round_.public.taken}
    (seat,) = round_.public.to_move
    cards = each(round_.view(seat).legal)
    return set().union(*(every_ending(round_.after(Move(seat, (card,)))) for card in cards))


def test_the_leader_is_said_to_take_the_rest_only_if_no_play_could_change_that():
    late = (list(positions(seed, CLASSIC))[-13 + seed % 4] for seed in count())
    claims = (round_ for round_ in late if leader_takes_the_rest(round_))
    for _, round_ in zip(range(15), claims, strict=False):
        (taken,) = every_ending(round_)
        leader = round_.public.trick.leader
        assert [s for s in range(4) if taken[s] != round_.public.taken[s]] == [leader]


async def test_alone_nobody_is_asked_for_a_card_once_the_leader_takes_the_rest(server):
    (solo,) = await server.table_of("solo", rounds=12, passing="none")
    await play(solo)
    state = await server.game()
    chair, spared = state.chair_of(solo.id), 0
    for then, move in (step for round_ in state.game.finished for step in round_.history()):
        if move.seat == chair.seat and leader_takes_the_rest(then) and not then.public.plays_itself:
            assert not chair.chose_at(then.public)
            spared += 1
    assert spared


async def test_more_leads_to_all_that_a_command_could_do(server):
    await server.table_of(solo := server.person("solo"), rounds=23, passing="none")
    hand = solo.hand
    menu = await solo.press("More")
    assert labels(menu) == ["Scores", "Rules", "Leaderboard", "Pause", "Stop", "Leave", "Forget me"]
    for label, words_ in (
        ("Scores", "No round"),
        ("Rules", "How to play"),
        ("Leaderboard", "## Leaderboard"),
        ("Stop", "Stop Hearts in"),
        ("Leave", "Leave Hearts in"),
        ("Forget me", "Erase"),
    ):
        assert words_ in privately(await solo.press(label, menu))
    await solo.run("hearts preferences", speed="instant")
    while "Round 23" not in words(solo.current(hand)):
        await solo.move(solo.current(hand))
    sheet = await solo.press("Scores", menu)
    assert re.findall(r"(?m)^ *([\d-]+) ", words(sheet)) == ["1-20", "21", "22"]
    assert len(re.findall(r"(?m)^ *\d+ ", words(await solo.press("Previous", sheet)))) == 20
    assert "paused" in privately(await solo.press("Pause", menu))
