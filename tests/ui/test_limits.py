"""Every kind of message, at its largest, fits Discord's limits; and names stay text."""

import io
import re
from dataclasses import replace
from datetime import date

import pytest
from PIL import Image

from bot.ai.choices import Appraisal, Hint, Mistake
from bot.engine.cards import DECK, each
from bot.engine.rules import Mode
from bot.levels import Level
from bot.store.players import Player
from bot.store.rankings import Measure, Page, Standing
from bot.store.results import RatingChange, Record
from bot.store.servers import ServerDefaults
from bot.store.tables import Kind, Setup
from bot.tables.events import Ending
from bot.tables.state import Chair, Presence
from bot.tables.views import Finish, HandView, Overview
from bot.ui.card_art import card_face
from bot.ui.faces import Faces, emoji_name
from bot.ui.screens import board, coaching, hand, leaderboard, player, result, rules, settings
from bot.ui.words import as_text, count
from tests.support import shown
from tests.support.positions import A_SUIT_EACH, CLASSIC, PLUS, on_turn, played_out, positions
from tests.support.server import play

LONGEST_NAME = "*" * 31 + "א"
HOUSE = {"target": 1000, "rounds": 40, "passing": "scatter", "first_trick_points": True}
HOUSE |= {"jack_of_diamonds": True, "moon": "subtract", "queen_breaks_hearts": False}
RULES = CLASSIC.changed(**HOUSE)
SNOWFLAKE = 2**63 - 1


def largest_screens():
    faces = Faces()
    faces._emojis = {card: f"<:{emoji_name(card)}:{SNOWFLAKE}>" for card in each(DECK)}
    people = tuple(Player(n, SNOWFLAKE, LONGEST_NAME) for n in range(4))
    moon = played_out(0, RULES.changed(passing="none"), hands=A_SUIT_EACH)
    past = tuple(
        replace(moon.public, number=n, scores=(-26 * n, 6 * n, n, 0)) for n in range(1, 151)
    )
    chairs = tuple(Chair(p, Presence.PRESENT, 9999, wants_to_stop=p.id > 0) for p in people)
    setup = Setup(RULES, Level.EXPERT, Kind.PRACTICE, SNOWFLAKE, SNOWFLAKE)
    deadlines = dict.fromkeys(range(4), 2e9)
    table = Overview(
        SNOWFLAKE, setup, True, True, False, people, chairs, None, past, deadlines, None
    )
    yield board.board(table, faces, set())
    yield board.nudge(table, 0)

    for seed in range(6):
        for round_ in list(positions(seed, RULES))[:-1]:
            live, view = replace(table, round=round_.public), on_turn(round_)
            picked = tuple(each(view.hand)) if view.public.is_passing else ()
            yield board.board(live, faces, {0, 1, 2, 3})
            yield hand.hand(HandView(live, view, True, picked, view.hand, view.passed, True), faces)
            choices = [Appraisal(picked[:3] or (c,), 104.0, -99.9, 0.1) for c in each(view.legal)]
            yield coaching.hint(Hint(view, choices, True), faces)
            chosen = choices[0].choice
            yield coaching.review(live, [Mistake(view, chosen, chosen, 104.0, 9.9)] * 3, faces)

    changes = dict.fromkeys(range(4), RatingChange(9999, 1000))
    for ending in (Ending.STOPPED, Ending.ABANDONED, Ending.CALLED_OFF, Ending.FINISHED):
        finish = Finish(ending, 2e9, (1000,) * 4, (1,) * 4, {3}, changes)
        ended = replace(table, round=moon.public, finish=finish)
        yield from (board.board(ended, faces, set()), result.own_result(ended, 0))
        yield player.history(
            [(replace(ended, id=SNOWFLAKE - n), 0) for n in range(5)], 9, more=True
        )
        daily = replace(ended, setup=replace(setup, day=date(2100, 1, 1)), finished_rounds=past[:4])
        yield player.daily(daily, 0, -99.9, 9999)
    yield result.result(ended)
    yield coaching.deal(ended, played_out(0, RULES))
    yield coaching.progress(1)

    rows = [Standing(n, 10**6, n, LONGEST_NAME, 10**6, 10**6, True) for n in range(11)]
    for measure in Measure:
        page = Page(10**5, 10**5, rows[:10], rows[10])
        yield leaderboard.leaderboard(page, Mode.PLUS, measure, leaderboard.Period.MONTH, -99.9)
    records = [Record(mode, *[10**6] * 6) for mode in Mode]
    ratings = dict.fromkeys(Mode, range(5000))
    yield player.stats(LONGEST_NAME, records, ratings, records[::-1], 9999)
    yield rules.how_to_play(RULES)
    house = {Mode.CLASSIC: RULES, Mode.PLUS: PLUS.changed(**HOUSE)}
    yield settings.settings(ServerDefaults(rules=house), 3600, changed=True)


def test_every_kind_of_message_fits():
    for screen in largest_screens():
        parts, buttons = list(shown.parts([screen.container])), shown.buttons_of([screen.container])
        assert len(parts) <= 40
        assert len(shown.text_of([screen.container]).encode("utf-16-le")) // 2 <= 4000
        assert all(1 <= len(part["components"]) <= 5 for part in parts if part["type"] == 1)
        assert all(1 <= len(b["label"]) <= 80 and len(b["custom_id"]) <= 100 for b in buttons)
        assert len({button["custom_id"] for button in buttons}) == len(buttons)
        if screen.attachment:
            assert len(screen.attachment.make()) < 2**20


def test_each_card_has_its_own_face_that_discord_accepts_as_an_emoji():
    faces = {emoji_name(card): card_face(card) for card in each(DECK)}
    assert len(set(faces.values())) == 52
    for name, face in faces.items():
        assert re.fullmatch(r"\w{2,32}", name)
        assert len(face) < 256 * 1024
        assert Image.open(io.BytesIO(face)).size == (128, 128)


@pytest.mark.parametrize(
    ("name", "shown_as"),
    [
        ("plain name", "plain name"),
        ("@everyone", r"\@everyone"),
        ("**x", r"\*\*x"),
        ("# big", r"\# big"),
        ("-# small", r"\-\# small"),
        ("1. list", r"1\. list"),
        ("[a](http://b)", r"\[a\]\(http\://b\)"),
        ("discord.gg/x", r"discord\.gg/x"),
        ("<@1><t:1:R>", r"\<\@1\>\<t\:1\:R\>"),
        ("`code`\\", r"\`code\`\\"),
        ("two\nlines", "two lines"),
        ("\u202eevil\u200f", "evil"),
        ("שלום", "\u2068שלום\u2069"),
        ("\u200b", "Player"),
    ],
)
def test_a_name_stays_text(name, shown_as):
    assert as_text(name) == shown_as


async def test_a_name_is_escaped_wherever_it_appears(server):
    (trouble,) = await server.table_of("**<@1>", mode="plus", rounds=2)
    await play(trouble)
    await trouble.press("All hands", await trouble.press("Review"))
    await trouble.run("leaderboard")
    await trouble.run("hearts stats")
    sent = str([request.json for request in server.env.http_requests])
    assert "@1" in sent
    assert "<@1>" not in sent


def test_one_point_is_singular():
    assert [count(n, "point") for n in (0, 1, 2, -1)] == [
        "0 points",
        "1 point",
        "2 points",
        "−1 point",
    ]
