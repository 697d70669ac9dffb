"""A table knows neither who is showing it nor what it is played for, and gives nothing away."""

import ast
import asyncio
import gc
import re
import types
from pathlib import Path

import pytest

import bot
from bot.ai import beginner
from bot.demo.reading import words
from bot.domain.people import Person
from bot.engine.game import Game
from bot.engine.round import Round
from bot.store import Store
from bot.store.database import Database
from bot.store.tables import SavedTable, Tables
from bot.tables.state import TableState
from tests.support.server import play

HOLDS_HIDDEN_CARDS = (Round, Game, TableState, SavedTable, Tables, Store, Database)


class Robot:
    """A second front end, with no more than the hall's and the table's public methods."""

    def __init__(self, user_id):
        self.user_id, self.cards_seen, self.outcome, self.moves = user_id, set(), None, set()

    def table_changed(self, table):
        overview = table.overview()
        self.outcome = overview.outcome
        if overview.round:
            self.cards_seen |= {(overview.round.number, *play) for play in overview.round.plays}
        if overview.chairs and not self.outcome and (hand := table.hand(self.user_id)).turn:
            move = table.move(self.user_id, hand.turn.version, beginner.choose(hand.own))
            self.moves.add(asyncio.create_task(move))

    def is_behind(self, table):
        return False

    def table_put_away(self, table):
        pass


async def test_a_second_subscriber_follows_a_whole_game_and_plays_a_seat(server):
    hall, robot, human = server.services.hall, Robot(user_id=42), server.person("human")
    lobby = await human.run("hearts start", rounds=2, ai="easy")
    with server.env._bot_scope():
        hall.subscribe(robot)
        await hall.join(await hall.table(1), Person(42, "Robot", server.guild.id))
    await human.press("Start", lobby)
    await play(human)
    assert len(robot.cards_seen) == 2 * 52
    assert (await server.game()).chair_of(42).own_moves > 10
    (own,) = [r for r in robot.outcome.results if r.seat == (await server.game()).chair_of(42).seat]
    assert f"**Robot** · {own.points} point" in words(server.messages(label="Rematch")[0])


def reachable(root, neighbours):
    found, queue = {id(root): root}, [root]
    while queue:
        for other in neighbours(queue.pop()):
            is_code = isinstance(
                other, type | types.ModuleType | types.FunctionType | types.MethodType
            )
            if not is_code and id(other) not in found:
                found[id(other)] = other
                queue.append(other)
    return found.values()


def public_attributes(thing):
    if isinstance(thing, dict):
        return [*thing, *thing.values()]
    if isinstance(thing, list | tuple | set | frozenset):
        return thing
    is_ours = type(thing).__module__.startswith("bot.")
    return [getattr(thing, name) for name in dir(thing) if is_ours and not name.startswith("_")]


async def test_no_attribute_leads_the_interface_to_a_hidden_card(server):
    """Ruff keeps the source from using another object's private attributes."""
    north, _ = await server.table_of("north", "east", practice=True)
    await north.move()
    with server.env._bot_scope():
        table = await server.services.hall.table(1)
        messages = await server.services.publisher.messages(table)
        in_reach = [
            *reachable([server.services, server.env.bot.api, table, messages], public_attributes)
        ]
        in_reach += reachable(table.hand(north.id), gc.get_referents)
    assert len(in_reach) > 100
    assert not [thing for thing in in_reach if isinstance(thing, HOLDS_HIDDEN_CARDS)]


@pytest.mark.parametrize("package", ["tables", "engine"])
def test_it_has_no_sentence_for_a_player_and_names_no_command_or_contest(package):
    for path in Path(bot.__file__).with_name(package).glob("*.py"):
        source = path.read_text("utf-8")
        assert not re.search(r"(?i)daily|tournament|/hearts|\*\*\w+\*\*", source), path
        nodes = list(ast.walk(ast.parse(source)))
        docs = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docs]
        sentences = [t for t in texts if isinstance(t, str) and re.search(r"[A-Z][a-z]+ \w+ \w", t)]
        assert all(sentence.startswith("Table %d") for sentence in sentences), path  # for the log
