"""What messages say is true, adds up, and works when it is followed."""

import re

import pytest

from bot.demo.reading import words
from tests.support.server import labels, play, privately
from tests.support.shown import cards_in


async def test_the_choices_of_options_are_as_the_manual_writes_them(server):
    (registration,) = server.requests("PUT", "/commands")
    options = [
        o for c in registration.json for sub in c["options"] for o in sub.get("options", [sub])
    ]
    choices = [c for o in options if o["name"] != "language" for c in o.get("choices", ())]
    assert {"classic", "expert", "week", "scatter", "subtract"} <= {c["name"] for c in choices}
    assert all(choice["name"] == choice["value"] for choice in choices)


async def test_the_score_table_of_a_long_game_adds_up(server):
    (solo,) = await server.table_of("solo", rounds=10, passing="none")
    await play(solo)
    _, *rounds, total = solo.text.split("```")[1].strip().splitlines()
    columns = zip(*(row.replace("*", "").split()[-4:] for row in rounds), strict=True)
    assert [str(sum(map(int, column))) for column in columns] == total.split()[1:]


async def test_no_medal_is_given_for_nothing_and_only_the_rated_are_listed_by_rating(server):
    (solo,) = await server.table_of("solo")
    await solo.leave()
    by_wins = words(await solo.run("leaderboard", by="wins"))
    assert "0 wins" in by_wins
    assert "🥇" not in by_wins
    assert "Nobody is here yet" in words(await solo.run("leaderboard"))


async def test_after_only_a_daily_stats_and_history_agree(server):
    keen = server.person("keen")
    await keen.run("hearts daily")
    await play(keen)
    assert "Daily Hearts" in words(await keen.run("hearts history"))
    stats = words(await keen.run("hearts stats"))
    assert "No finished games" not in stats
    assert "1 daily" in stats


async def test_a_bystander_is_told_of_a_way_to_start_that_works(server):
    await server.table_of("north", "east")
    bystander = server.person("bystander")
    for refusal in (
        await bystander.press("My hand", server.messages()[0]),
        await bystander.run("hearts hand"),
    ):
        assert "in a thread or in a DM with me" in privately(refusal)
    assert "Pick three" in words(await bystander.run_in_dm("hearts start"))


async def test_a_request_to_stop_and_a_barred_lead_are_plain_english(server):
    people = await server.table_of("Ann", "Bob", "Cy", "Di", passing="none")
    asked = privately(await people[0].run("hearts stop"))
    assert re.search(r"It ends if \w+, \w+ and \w+ agree", asked)
    await play(*people, moves=3)
    assert any("Lead any suit but hearts" in person.text for person in people)


async def test_names_that_collide_or_show_nothing_get_their_seats_letter(server):
    people = await server.table_of("Sam", "sam\u3164", "\u3164\u2800", "Unique")
    names = re.findall(r"\*\*(.+?)\*\* ·", words(server.messages()[0]))
    assert sorted(re.sub(r"\([NESW]\)", "(?)", name) for name in names) == [
        "Player (?)",
        "Sam (?)",
        "Unique",
        "sam (?)",
    ]
    assert "\u3164" not in people[0].text


async def test_a_scatters_cards_arrive_each_with_its_giver(server):
    people = await server.table_of("north", "east", "south", "west", mode="plus")
    await play(*people, moves=4)
    state = await server.game()
    line = people[0].text.partition("You received")[2].splitlines()[0]
    given = re.findall(r"(<:\w+:\d+>) from (\w+)", line)
    assert len(given) == 3
    for face, giver in given:
        (seat,) = [state.chair_of(person.id).seat for person in people if person.name == giver]
        assert cards_in(face)[0] in state.game.latest.passes[seat]


@pytest.mark.parametrize(("status", "code"), [(503, 0), (429, 0)])
async def test_an_upload_of_the_card_faces_that_stops_part_way_goes_on_by_itself(
    server, status, code
):
    emojis = server.env.backend.application_emojis

    def lose_most_and_fail():
        for emoji_id in list(emojis)[13:]:
            del emojis[emoji_id]
        server.fail("POST", "*/emojis", status, code)

    await server.restart(lose_most_and_fail)
    (solo,) = await server.table_of("solo", passing="none")
    assert "<:2_of_clubs:" in solo.text
    server.stop_failing()
    await server.wait(10 * 60)
    assert len(emojis) == 52
    assert "Refresh" in labels(solo.hand)
