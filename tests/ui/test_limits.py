"""Every kind of message, at its largest, fits Discord's limits; and names stay text."""

import io
import re
from dataclasses import replace
from datetime import date
from functools import cache, partial
from operator import attrgetter

import pytest
from PIL import Image

from bot.ai.advice import Difference, Figure, Habit, Mistake, Reason, Review, Topic
from bot.domain.contests import Contest, Decision, Progress, RoundRecord, Tournament, daily_name
from bot.domain.outcome import Ending, Outcome, PastGame, Result
from bot.domain.people import Player, Preferences, Speed
from bot.domain.setup import Place, ServerDefaults, Setup, Stakes
from bot.domain.standings import Measure, Page, RatingChange, Record, Standing
from bot.engine.cards import DECK, each, set_of
from bot.engine.rules import Mode
from bot.errors import Refusal
from bot.levels import Level
from bot.tables import refusals
from bot.tables.chairs import Chair, Entrant, Presence, SeatRequest
from bot.tables.turns import Stage
from bot.tables.views import HandView, Overview, TurnView
from bot.ui import languages
from bot.ui.card_art import card_face
from bot.ui.faces import Faces, emoji_name
from bot.ui.screens import (
    board,
    contests,
    hand,
    leaderboard,
    player,
    replay,
    result,
    review,
    rules,
    settings,
)
from bot.ui.screens import refusals as refusal_words
from bot.ui.screens.lesson import STEPS, lesson
from bot.ui.screens.names import AI_NAMES
from bot.ui.screens.score_sheet import score_sheet
from bot.ui.translation import speaking
from bot.ui.words import as_text, n_points
from tests.support import shown
from tests.support.positions import CLASSIC, PLUS, TABLES, on_turn, played_out, positions
from tests.support.server import play

LONGEST_NAME = "א" + "*" * 31
HOUSE = {"target": 1000, "rounds": 40, "passing": "scatter", "first_trick_points": True}
HOUSE |= {"jack_of_diamonds": True, "moon": "subtract", "queen_breaks_hearts": False}
RULES = CLASSIC.changed(**HOUSE)
SNOWFLAKE = 2**63 - 1
FACES = Faces()
FACES._emojis = {card: f"<:{emoji_name(card)}:{SNOWFLAKE}>" for card in each(DECK)}


def longest_review(reason):
    """Each mistake needs a moment of its own, as in a real game."""
    public = replace(reason.view.public, scores=(999,) * reason.view.public.rules.players)
    views = [replace(reason.view, public=replace(public, number=n)) for n in (38, 39, 40)]
    mistakes = [Mistake(reason._replace(view=view), 104, 104) for view in views]
    return Review(104, [(Habit.DISCARDING, 104)], mistakes)


def largest_at_a_table(house, seeds):
    seats = house.seats
    people = [Player(SNOWFLAKE - n, SNOWFLAKE, LONGEST_NAME, is_new=True) for n in range(7)]
    chairs = tuple(
        Chair(n, people[n], Presence.PRESENT, 9999, wants_to_stop=n > 0, wants_to_pause=n > 0)
        for n in seats
    )
    finished = played_out(0, house)
    past = tuple(
        replace(finished.public, number=n, scores=(-26 * n,) * len(seats)) for n in range(1, 151)
    )
    setup = Setup(house, Level.EXPERT, Stakes.PRACTICE, Place(SNOWFLAKE, SNOWFLAKE))
    table = Overview(
        SNOWFLAKE, setup, True, tuple(Entrant(p, n % 2) for n, p in enumerate(people[:3]))
    )
    yield board.board(table, FACES, set())

    table = replace(table, chairs=chairs, finished_rounds=past, request=SeatRequest(people[6], 0))
    for seed in range(seeds):
        for round_ in list(positions(seed, house))[:-1]:
            view = on_turn(round_)
            turn = TurnView(view.seat, 9999, Stage.BEGUN, 0, 2e9, False)
            live = replace(table, round=round_.public, turns=(turn,))
            alone = tuple(c if c.seat == view.seat else Chair(c.seat) for c in chairs)
            picked = tuple(each(view.hand)) if view.public.is_passing else ()
            yield board.board(live, FACES, {person.id for person in people})
            for seen in (live, replace(live, chairs=alone), replace(live, speed=Speed.INSTANT)):
                received = set_of(view.received)
                yield hand.hand(HandView(seen, view, picked, received, (), True), FACES)
            for topic in Topic:
                found = Difference(topic, Figure(1, 0), Figure(1, 0))
                legal, size = each(view.legal), 3 if view.public.is_passing else 1
                reason = Reason(view, tuple(legal[:size]), tuple(legal[-size:]), found)
                if reason.better != reason.worse:
                    yield hand.hand(HandView(live, view, picked, received, (), True, reason), FACES)
                    yield review.review(live, longest_review(reason), FACES)
    yield from (score_sheet(live, page) for page in (1, 7, None))

    changes = {person.id: RatingChange(9999, 1000) for person in people}
    seated = tuple(person.id for person in people[: len(seats)])
    for ending in (Ending.STOPPED, Ending.ABANDONED, Ending.CALLED_OFF, Ending.FINISHED):
        forfeit = Result(seated[0], 0, 4, True, 1, 1, 0)
        totals, places = (1000,) * len(seats), (1,) * len(seats)
        outcome = Outcome(
            SNOWFLAKE, setup, 2e9, ending, 150, totals, places, seated, True, (forfeit,)
        )
        ended = replace(table, round=finished.public, outcome=outcome, replaced=chairs)
        yield from (board.board(ended, FACES, set()), result.own_result(ended, changes))
        contest = Contest(daily_name(date(2100, 1, 1)), house, 2e9, -99.9)
        daily = replace(ended, setup=replace(setup, deals=contest.name), finished_rounds=past[:4])
        yield contests.score(daily, 0, contest, 9999)
    yield result.result(ended, changes)
    yield replay.deal_page(ended, finished)
    yield from (replay.trick_page(ended, finished, n, FACES) for n in (0, 1, house.hand_size - 1))
    choices = [((n, 50, 51), 10**6) for n in range(9)]
    yield contests.others(ended, 2, [Decision(finished.public, (0, 1, 2), choices)] * 17)
    yield rules.how_to_play(house)
    games = [PastGame(SNOWFLAKE - n, setup, 2e9, 150, 1000, 1) for n in range(5)]
    yield player.history(games, 9, more=True)


def largest_screens(sizes=TABLES, seeds=4):
    for size in sizes:
        yield from largest_at_a_table(RULES.changed(**size), seeds)
    yield from (lesson(number, FACES) for number in range(len(STEPS) + 1))
    yield review.progress(SNOWFLAKE, 1)
    rows = [Standing(n, 10**6, n, LONGEST_NAME, 10**6, 10**6, True) for n in range(11)]
    for measure in Measure:
        page = Page(10**5, 10**5, rows[:10], rows[10], 10**6)
        which = leaderboard.Board(Mode.PLUS, measure, leaderboard.Period.MONTH, 10**6, SNOWFLAKE)
        yield leaderboard.leaderboard(page, which, 10**6 + 1, -99.9)
    contest = Contest("tournament 1", PLUS.changed(rounds=16), 2e9)
    tournament = Tournament(SNOWFLAKE, contest, 1, 1, 1, 10**6, True, False, False)
    record = RoundRecord(-104, SNOWFLAKE, LONGEST_NAME, 1)
    yield contests.board(Progress(tournament, page, is_open=True))
    yield contests.result(Progress(tournament, page, False, [(record, record)] * 16))
    records = [Record(mode, *[10**6] * 6) for mode in Mode]
    given_away = dict.fromkeys(Mode, [104.0] * 20)
    ratings = dict.fromkeys(Mode, range(5000))
    yield player.stats(LONGEST_NAME, records, ratings, records[::-1], 9999, 9999, given_away)
    house = {Mode.CLASSIC: RULES, Mode.PLUS: PLUS.changed(**HOUSE)}
    yield settings.settings(ServerDefaults(rules=house), 3600, changed=True)
    yield settings.preferences(Preferences(Speed.INSTANT, True), changed=True)


class Wordiest(languages.Language):
    """Says each thing as whichever language takes longest to. What fits in it, fits in them all."""

    def __init__(self):
        self.messages, self._all = self, [languages.load(code) for code in languages.offered()]
        for lookup in ("gettext", "pgettext", "ngettext"):
            setattr(self, lookup, cache(partial(self._longest, f"messages.{lookup}")))
        self.percent = cache(partial(self._longest, "percent"))
        self._listed = cache(partial(self._longest, "listed"))

    def listed(self, items):
        return self._listed(tuple(items))

    def _longest(self, method, *arguments):
        said = (attrgetter(method)(language)(*arguments) for language in self._all)
        return max(said, key=len)


def test_no_screen_has_english_left_in_it():
    """This catches the single words that a search of the source cannot tell from keys."""
    with speaking("ru"):
        screens = [[s.component] for s in largest_screens([{"teams": True}], seeds=1)]
    said = {line for screen in screens for line in shown.text_of(screen).splitlines()}
    said |= {button["label"] for screen in screens for button in shown.buttons_of(screen)}
    prose = re.sub(r"`[^`\n]+`|<[^>\n]+>", "", "\n".join(said))
    assert set(re.findall(r"[A-Za-z]{2,}", prose)) <= {*AI_NAMES, "Discord"}


def test_every_kind_of_message_fits_in_every_language(monkeypatch):
    wordiest = Wordiest()
    monkeypatch.setattr(languages, "load", lambda code: wordiest)
    with speaking("en"):
        for screen in largest_screens():
            check_fits(screen)


def check_fits(screen):
    parts, buttons = list(shown.parts([screen.component])), shown.buttons_of([screen.component])
    assert len(parts) <= 40
    assert len(shown.text_of([screen.component]).encode("utf-16-le")) // 2 <= 4000
    assert all(1 <= len(part["components"]) <= 5 for part in parts if part["type"] == 1)
    assert all(1 <= len(b["label"]) <= 80 and len(b["custom_id"]) <= 100 for b in buttons)
    assert len({button["custom_id"] for button in buttons}) == len(buttons)
    if screen.attachment:
        assert len(screen.attachment.make()) < 2**20


def test_every_refusal_has_words():
    assert refusals.NotSeated in Refusal.__subclasses__()
    for kind in Refusal.__subclasses__():
        facts = [
            "A sentence." if kind is refusal_words.Declined else 1 for _ in kind.__annotations__
        ]
        assert refusal_words.explain(kind(*facts)).endswith(".")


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
    assert [n_points(n) for n in (0, 1, 2, -1)] == [
        "0 points",
        "1 point",
        "2 points",
        "−1 point",
    ]
