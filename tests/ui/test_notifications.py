"""Only a plain message has a push notification that can be read."""

import pytest

from bot.demo.reading import words
from tests.support.server import labels, on_turn, playable
from tests.support.shown import cards_in


async def test_a_nudge_is_a_plain_message_with_no_card_and_goes_once_they_have_moved(server):
    slow = on_turn(await server.table_of("north", "east", passing="none"))
    deadline = f"<t:{int(server.env.now().timestamp() + 90)}:R>"
    await server.wait(29)
    assert len(slow.dms) == 1
    await server.wait(2)
    nudge = slow.dms[-1]
    assert "your turn" in nudge.content
    assert not nudge.flags.components_v2
    assert not cards_in(nudge.content)
    assert deadline in nudge.content
    assert deadline in slow.text
    await slow.press("My hand", nudge)
    await slow.move()
    assert slow.dms == [slow.hand]


@pytest.mark.parametrize(("status", "code"), [(400, 0), (400, 50033), (403, 0), (404, 10013)])
async def test_a_dm_that_cannot_be_opened_is_closed_and_its_player_is_mentioned(
    server, status, code
):
    server.fail("POST", "/users/@me/channels", status, code)
    people = await server.table_of("north", "east")
    await server.wait(31)
    assert "I cannot DM" in words(server.messages()[0])
    assert {m.content.partition(",")[0] for m in server.messages()[1:]} == {
        f"<@{person.id}>" for person in people
    }
    assert len(server.requests("POST", "/users/@me/channels")) == 2


async def test_alone_with_closed_dms_a_restart_that_froze_the_hand_brings_one_mention(server):
    server.settings.hearts_pace = 20
    await server.restart()
    shy = server.person("shy")
    shy.close_dms()
    await server.table_of(shy)
    hand = await shy.press("My hand", server.messages()[0])
    await shy.move(hand)
    assert not playable(shy.current(hand))
    await server.restart()
    await server.wait(200)
    await server.restart()
    _, mention = server.messages()
    assert mention.content.startswith(f"<@{shy.id}>")
    assert labels(mention) == ["My hand"]
    assert playable(await shy.press("My hand", mention))
    assert len(server.messages()) == 1
