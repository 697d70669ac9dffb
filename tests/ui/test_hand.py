import json
import re
from functools import partial
from itertools import count

import pytest

from bot.demo.reading import buttons, caption, words
from bot.engine.cards import card, each, label
from bot.engine.round import shuffled_hands
from bot.tables import dealing
from bot.ui.buttons import Action
from bot.ui.handling import MAX_PRESSES_A_SECOND
from bot.ui.router import HANDLERS, find_commands
from bot.ui.screens.names import AI_NAMES
from tests.support.positions import A_SUIT_EACH, CLASSIC, played_out
from tests.support.server import custom_id, labels, on_turn, play, playable, privately
from tests.support.shown import cards_in

UNPASSED = CLASSIC.changed(passing="none")


def marked(message, emoji):
    return [caption(b) for b in buttons(message) if b.emoji and b.emoji.name == emoji]


async def own_view(server, person):
    state = await server.game()
    return state.game.latest.view(state.chair_of(person.id).seat)


def test_every_action_has_a_handler():
    find_commands()
    assert set(HANDLERS) == set(Action)


async def test_black_suits_are_kept_from_turning_into_emoji(server):
    (solo,) = await server.table_of("solo")
    await solo.run("hearts rules")
    sent = json.dumps([request.json for request in server.env.http_requests], ensure_ascii=False)
    assert set(re.findall("[♣♠](.)", sent)) == {"\ufe0e"}


async def test_pass_is_enabled_at_exactly_three_cards_and_sends_those(server):
    solo, _ = await server.table_of("solo", "slow")
    cards = playable(solo.hand)[:4]
    for so_far, picked in enumerate(cards, 1):
        await solo.press(picked)
        assert marked(solo.hand, "📤") == cards[:so_far]
        assert ("Pass" in labels(solo.hand, enabled=True)) == (so_far == 3)
    await solo.press(cards[0])
    await solo.press("Pass")
    assert [label(c) for c in (await own_view(server, solo)).passed] == cards[1:]
    assert "Waiting for slow" in solo.text


async def test_a_scatter_names_who_gets_each_card_in_the_order_pressed(server):
    (solo,) = await server.table_of("solo", mode="plus")
    seat, picks = (await own_view(server, solo)).seat, playable(solo.hand)[:-4:-1]
    for step, picked in enumerate(picks, 1):
        assert f"Pick a card for {AI_NAMES[(seat + step) % 4]}" in solo.text
        await solo.press(picked)
    await solo.press("Pass")
    round_ = (await server.game()).game.latest
    for step, picked in enumerate(picks, 1):
        assert card(picked) in round_.view((seat + step) % 4).received


async def test_received_cards_stay_marked_until_the_player_first_chooses_a_card(server):
    (solo,) = await server.table_of("solo")
    await solo.move()
    view = await own_view(server, solo)
    assert marked(solo.hand, "📥") == [label(c) for c in each(view.hand) if c in view.received]
    await solo.move()
    assert not marked(solo.hand, "📥")


async def test_each_card_held_has_a_button_and_only_the_legal_ones_are_enabled(server):
    (solo,) = await server.table_of("solo", passing="none")
    while playable(solo.hand):
        view = await own_view(server, solo)
        assert playable(solo.hand) == [label(c) for c in each(view.legal)]
        cards = labels(solo.hand)[: labels(solo.hand).index("Speed")]
        assert cards == [*map(label, each(view.hand))]
        is_free = re.search(r"Your turn.\*\* (Play|Lead) any card\.", solo.text)
        assert not (is_free and view.legal != view.hand)
        await solo.move()


async def test_each_seat_has_a_line_with_its_card_and_the_last_trick_keeps_who_played_what(server):
    people = await server.table_of("north", "east", "south", "west", passing="none")
    await play(*people, moves=5)
    reader, state = on_turn(people), await server.game()
    public = state.game.latest.public

    def called(seat, you):
        name = state.chairs[seat].player.name
        return you if name == reader.name else name

    lines = re.findall(r"### (\S+) (\w+)", reader.text)
    assert [name for _, name in lines] == [called(public.trick.seat_at(n), "You") for n in range(4)]
    assert tuple(cards_in(" ".join(mark for mark, _ in lines))) == public.trick.cards
    recalled = re.findall(r"(\w+)\xa0(<:\w+)", reader.text.partition("Last trick")[2])
    assert [(name, *cards_in(face)) for name, face in recalled] == [
        (called(seat, "you"), played) for seat, played in public.tricks[-1].plays
    ]


async def test_an_only_legal_card_waits_but_the_two_of_clubs_and_last_trick_do_not(server):
    await play(*await server.table_of("north", "east", "south", "west", passing="none"))
    by_humans = [
        row[0]
        for row in server.query("SELECT data ->> 'by' = 'human' FROM events WHERE kind = 'move'")
    ]
    history = [then.public for then, _ in (await server.game()).game.latest.history()]
    assert by_humans == [0 < n < 48 and not public.is_decided for n, public in enumerate(history)]


async def test_a_round_with_no_scoring_card_left_after_trick_8_finishes_by_itself(
    server, monkeypatch
):
    script = next(
        r for r in map(partial(played_out, rules=UNPASSED), count()) if decided_after(r) == 8
    )
    people = await dealt_as(script, server, monkeypatch)
    for then, move in script.history():
        if then.public.played and len(then.public.tricks) < 8:
            await on_turn(people).press(label(move.cards[0]))
    assert server.messages(label="Rematch")
    assert (await server.game()).game.totals == script.public.points


def decided_after(round_):
    return next((len(r.public.tricks) for r, _ in round_.history() if r.public.is_decided), 13)


async def dealt_as(round_, server, monkeypatch):
    monkeypatch.setattr(dealing, "shuffled_hands", lambda rules, rng: round_.dealt)
    return await server.table_of("north", "east", "south", "west", passing="none")


async def test_two_presses_on_one_view_play_one_card(server):
    (solo,) = await server.table_of("solo", passing="none")
    while len(playable(solo.hand)) < 2:
        await solo.move()
    first, second = (custom_id(solo.hand, choice) for choice in playable(solo.hand)[:2])
    await solo.forge(first)
    after_one, shown = await server.game(), solo.text
    for stale in (first, second):
        await solo.forge(stale)
        assert (await server.game(), solo.text) == (after_one, shown)


async def test_an_illegal_press_changes_nothing(server):
    (solo,) = await server.table_of("solo", passing="none")
    before, view = await server.game(), await own_view(server, solo)
    prefix = custom_id(solo.hand, playable(solo.hand)[0]).rpartition(":")[0]
    hand = solo.hand
    for wrong in set(range(52)) - set(each(view.legal)):
        assert "do not allow" in privately(await solo.forge(f"{prefix}:{wrong}", hand))
    assert await server.game() == before


@pytest.mark.parametrize(
    "forged",
    ["", "move", "nope:1:0", "move:1:0:52", "move:1:0:-1", "select:1:0", f"join:{2**70}:0",
     "refresh:99:0", "leaderboard:0:0:9:9:9:9", "deals:1:0:0", "daily:1:0", "start:1:0"],
)  # fmt: skip
async def test_a_made_up_custom_id_is_refused(server, forged):
    (solo,) = await server.table_of("solo")
    before = await server.game()
    assert "went wrong" not in privately(await solo.forge(forged or "?"))
    assert await server.game() == before


async def test_a_stranger_can_neither_see_nor_move_a_seat(server):
    (solo,) = await server.table_of("solo", passing="none", practice=True)
    stranger, board = server.person("stranger"), server.messages()[0]
    own_dm = await stranger.run_in_dm("hearts rules")
    before = await server.game()
    assert "no seat" in privately(await stranger.press("My hand", board))
    for button in [b for b in buttons(solo.hand) if not b.custom_id.startswith("learn")]:
        assert "no seat" in privately(await stranger.forge(button.custom_id, own_dm))
    assert await server.game() == before


async def test_a_hand_is_never_drawn_over_a_public_message(server):
    (solo,) = await server.table_of("solo")
    assert "know that button" in privately(await solo.forge("refresh:1:0", server.messages()[0]))
    assert labels(server.messages()[0]) == ["My hand", "Take a seat"]


async def test_a_button_of_a_finished_game_is_refused(server):
    (solo,) = await server.table_of("solo")
    await play(solo)
    assert "game is over" in privately(await solo.forge("move:1:3:5"))


async def test_hearts_hand_sends_the_hand_again_and_deletes_the_old_one(server):
    solo = server.person("solo")
    assert "not at a table" in privately(await solo.run("hearts hand"))
    await server.table_of(solo)
    seen = {solo.hand.id}
    for ask in (solo.run, solo.run_in_dm):
        assert words(await ask("hearts hand")) == solo.text
        (hand,) = solo.dms
        assert hand.id not in seen
        seen.add(hand.id)
    await solo.press("Refresh")
    await play(solo)
    assert server.messages(label="Rematch")


async def test_a_command_that_could_mean_several_tables_asks_which(server):
    (solo,) = await server.table_of("solo")
    await solo.run_in_dm("hearts start", mode="plus")
    assert "Pick three" in privately(await solo.run("hearts hand"))
    question = await solo.run_in_dm("hearts hand")
    assert f"1. Hearts in <#{server.channel.id}>" in words(question)
    assert "Hearts Plus" in words(await solo.press("Table 2", question))


async def test_a_rounds_result_stays_until_the_players_first_move_in_the_next(server, monkeypatch):
    deals = iter([A_SUIT_EACH, shuffled_hands(CLASSIC, server.rng)])
    monkeypatch.setattr(dealing, "shuffled_hands", lambda rules, rng: next(deals))
    (solo,) = await server.table_of("solo", rounds=2, passing="none")
    assert "Round 2" in solo.text
    assert "shot the Moon!" in solo.text
    assert re.search(r"Round 1: \w+\xa0\+0( · \w+\xa0\+26){3}", solo.text)
    await solo.move()
    assert "Round 1" not in solo.text


async def test_the_queen_and_the_breaking_of_hearts_get_their_moments(server, monkeypatch):
    script = next(
        r for r in map(partial(played_out, rules=UNPASSED), count()) if decided_after(r) == 11
    )
    people, boards = await dealt_as(script, server, monkeypatch), set()
    for then, move in script.history():
        if not then.public.plays_itself:
            boards.add(words(server.messages()[0]))
            await on_turn(people).press(label(move.cards[0]))
    assert sum("Hearts are broken" in board for board in boards) == 1
    assert sum("takes the queen" in board for board in boards) == 1


async def test_the_twenty_first_press_in_a_second_is_refused(server):
    (solo,) = await server.table_of("solo")
    await server.wait(1)
    hand = solo.hand
    answers = [
        await solo.user.click(hand, label="Refresh") for _ in range(MAX_PRESSES_A_SECOND + 1)
    ]
    assert ["Slow down" in words(a.response.message) for a in answers] == [False] * 20 + [True]
    await server.wait(1)
    assert "Pick three" in words(await solo.press("Refresh", hand))
