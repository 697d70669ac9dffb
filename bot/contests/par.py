"""The score to beat: the expert's, in the players' seat and against their opponents."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from bot.ai.pool import AiPool
from bot.domain.outcome import margin
from bot.engine.game import Game
from bot.engine.round import Move
from bot.engine.rules import Rules
from bot.levels import Aim, Level
from bot.tables.dealing import hands_for

if TYPE_CHECKING:
    from bot.ai.computer_player import ComputerPlayer

SEAT = 2
LEVEL = Level.HARD


async def expert_margin(ai: AiPool, rules: Rules, secret: str) -> float:
    game = Game(rules)
    while not game.is_over:
        if game.current:
            game = game.after(await ai.study(partial(_move, game, ai.rollouts)))
        else:
            game = game.deal(hands_for(rules, len(game.finished) + 1, secret, Random()))
    return margin(game.totals, SEAT)


def _move(game: Game, rollouts: int, player: ComputerPlayer) -> Move:
    view = game.latest.view(game.latest.public.to_move[0])
    level = Level.EXPERT if view.seat == SEAT else LEVEL
    return Move(view.seat, player.choose(view, level, 0, rollouts, aim=Aim.POINTS))
