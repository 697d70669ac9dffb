"""The house rules as options, which `/hearts start` and `/hearts settings` share."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Range

from bot.engine.rules import MAX_ROUNDS, MAX_TARGET, InvalidRules, Moon, Passing, Rules
from bot.errors import Refusal

F = TypeVar("F", bound=Callable[..., Any])

HOUSE_RULES: dict[str, tuple[Any, str]] = {
    "target": (Range[int, 1, MAX_TARGET], f"End when a total reaches this (1 to {MAX_TARGET})"),
    "rounds": (Range[int, 1, MAX_ROUNDS], f"End after this many rounds (1 to {MAX_ROUNDS})"),
    "passing": (Passing, "cycle: left, right, across, hold. scatter: one card to each opponent"),
    "queen_breaks_hearts": (bool, "Whether the queen of spades breaks hearts"),
    "first_trick_points": (bool, "Whether penalty cards may be played on the first trick"),
    "jack_of_diamonds": (bool, "Whether the jack of diamonds scores -10"),
    "moon": (Moon, "Whether shooting adds points to the others or subtracts them from you"),
}

AI = "How well the AI plays"


def house_rule_options(handler: F) -> F:
    """Show Discord an option for each house rule in place of the handler's `**house_rules`."""
    *own, _ = inspect.signature(handler).parameters.values()
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, (kind, _) in HOUSE_RULES.items()
    ]
    handler.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    return app_commands.describe(**{name: text for name, (_, text) in HOUSE_RULES.items()})(handler)


def with_house_rules(rules: Rules, house_rules: dict[str, Any]) -> Rules:
    try:
        return rules.changed(**house_rules)
    except InvalidRules as error:
        raise out_of_range(str(error)) from None


def out_of_range(rule: str) -> Refusal:
    return Refusal(f"That option is out of range: {rule}.")
