"""A player's own message: enough to play the whole game from."""

from discord import ButtonStyle

from bot.engine.cards import Card, each, holds, label, whole_suit
from bot.engine.rules import Direction
from bot.store.tables import Kind
from bot.tables.state import Presence
from bot.tables.views import HandView
from bot.ui.buttons import Action, Press
from bot.ui.faces import Faces
from bot.ui.layout import FELT, GOLD, Component, Screen, button, divider, notice, panel, rows, text
from bot.ui.screens import result
from bot.ui.screens import table as lines
from bot.ui.words import listed, moment, small

BLANK = "\u200b"  # Discord rejects an empty label
CARDS_IN_A_ROW = 4  # a fifth wraps on a phone


def hand(view: HandView, faces: Faces) -> Screen:
    table, public = view.table, view.own.public
    if table.finish:
        return result.own_result(table, view.own.seat)
    if view.chair.presence is Presence.LEFT:
        return notice("You have left this game. The AI has your seat.")

    where = f"<#{table.setup.channel_id}>" if table.setup.channel_id else lines.standing(table)
    about = [lines.title(table), where]
    if not public.is_passing:
        about.append(f"hearts {'broken' if public.hearts_broken else 'not broken'}")
    return Screen(
        panel(
            text(
                f"### {lines.round_heading(public)}",
                small(" · ".join(about)),
                *lines.scores(table, public, public.to_move),
            ),
            divider(),
            text(*_tricks(view, faces)),
            text(*_notes(view, faces), *_prompt(view, faces), _clock(view)),
            *_card_rows(view),
            divider(),
            *rows(_controls(view)),
            colour=GOLD if view.awaited else FELT,
        )
    )


def _tricks(view: HandView, faces: Faces) -> list[str]:
    table, public = view.table, view.own.public
    shown = lines.previous_round(table)
    if public.trick.cards:
        if public.tricks:
            last = public.tricks[-1]
            took = lines.who_took(table, public, last)
            shown.append(small(f"Last trick: {faces.several(last.cards)} · {took}"))
        shown += [
            f"## {faces.several(public.trick.cards)}",
            small(lines.who_played(table, public.trick)),
            *lines.moments(table, public, (*public.tricks, public.trick)),
        ]
    elif public.tricks:
        shown += [small("Last trick:"), *lines.last_trick(table, public, faces)]
        shown += lines.moments(table, public, public.tricks)
    return shown + lines.shot(table, public)


def _notes(view: HandView, faces: Faces) -> list[str]:
    table, notes = view.table, []
    if view.chosen_by_stand_in and view.chair.presence is Presence.PRESENT:
        verb = "played" if len(view.chosen_by_stand_in) == 1 else "passed"
        cards = faces.several(view.chosen_by_stand_in)
        notes.append(f"⏰ Time ran out, so the AI {verb} {cards} for you.")
    if view.just_received:
        notes.append(f"📥 You received {faces.several(view.own.received)}")
    if stopping := [lines.name(table, s) for s, c in enumerate(table.chairs) if c.wants_to_stop]:
        notes.append(f"✋ {listed(stopping)} asked to stop the game.")
    return notes


def _prompt(view: HandView, faces: Faces) -> list[str]:
    table, own, public = view.table, view.own, view.own.public
    if table.paused:
        return ["⏸️ **Paused:** everyone is away. Press **I'm back** to go on."]
    if view.chair.presence is Presence.AWAY:
        return ["💤 **The AI is playing for you.** Press **I'm back** to take your seat."]
    if public.is_over:
        return ["Dealing the next round…"]
    if public.plays_itself:
        return ["No points are left: the round plays itself." if public.is_decided else "Playing…"]

    if not view.awaited:
        waiting = f"Waiting for {listed([lines.name(table, s) for s in public.to_move])}"
        return (
            [f"You pass {faces.several(own.passed)}", waiting] if public.is_passing else [waiting]
        )
    if public.is_passing:
        return _pass_prompt(view, faces)
    if own.legal != own.hand:
        duty = own.obligation[0].upper() + own.obligation[1:]
    else:
        duty = "Play any card" if public.trick.cards else "Lead any card"
    return [f"**Your turn.** {duty}"]


def _pass_prompt(view: HandView, faces: Faces) -> list[str]:
    direction, picked = view.own.public.direction, view.selection
    names = [lines.name(view.table, (view.own.seat + step) % 4) for step in direction.steps]
    if len(picked) > 3:
        ask = "**Too many.** Press a card again to put it back"
    elif len(picked) == 3:
        ask = "**Press Pass** to send them"
    elif direction is Direction.SCATTER:
        ask = f"**Pick a card for {names[len(picked)]}**"
    else:
        ask = f"**Pick three cards for {names[0]}**"
    if direction is Direction.SCATTER:
        so_far = " · ".join(f"{faces.one(c)} to {n}" for c, n in zip(picked, names, strict=False))
    else:
        so_far = faces.several(picked)
    return [ask, so_far or small("None picked yet")]


def _clock(view: HandView) -> str | None:
    on_clock = [view.own.seat] if view.awaited else view.own.public.to_move
    deadlines = [view.table.deadlines[seat] for seat in on_clock if seat in view.table.deadlines]
    return small(f"Time is up {moment(max(deadlines))}") if deadlines else None


def _card_rows(view: HandView) -> list[Component]:
    """A row to a suit. Cards keep their places all round, so a thumb can wait over one."""
    own = view.own
    played = own.public.played_by(own.seat)
    legal = own.legal if view.awaited else 0
    made = []
    for suit in range(4):
        cards = each((own.hand | played) & whole_suit(suit))
        made += rows((_card_button(view, c, holds(legal, c)) for c in cards), CARDS_IN_A_ROW)
    return made


def _card_button(view: HandView, card: Card, enabled: bool) -> Component:
    passing = view.own.public.is_passing
    press = _press(view, Action.SELECT if passing else Action.MOVE, card)
    if not holds(view.own.hand, card):
        return button(BLANK, press, enabled=False)
    if card in view.selection:
        return button(label(card), press, ButtonStyle.primary, emoji="📤")
    style = ButtonStyle.primary if enabled and not passing else ButtonStyle.secondary
    emoji = "📥" if holds(view.just_received, card) else None
    return button(label(card), press, style, enabled=enabled, emoji=emoji)


def _controls(view: HandView) -> list[Component]:
    controls = []
    if view.chair.presence is Presence.AWAY:
        controls.append(button("I'm back", _press(view, Action.COME_BACK), ButtonStyle.success))
    if view.awaited and view.own.public.is_passing:
        ready = len(view.selection) == 3
        press = _press(view, Action.MOVE, *(view.selection if ready else ()))
        controls.append(button("Pass", press, ButtonStyle.success, enabled=ready))
    if view.table.setup.kind is Kind.PRACTICE:
        controls.append(button("Hint", _press(view, Action.HINT), enabled=view.awaited))
        if sum(chair.is_seated_human for chair in view.table.chairs) == 1:
            controls.append(button("Undo", _press(view, Action.UNDO), enabled=view.can_undo))
    if any(chair.wants_to_stop for chair in view.table.chairs) and not view.chair.wants_to_stop:
        controls.append(button("Agree to stop", _press(view, Action.AGREE_TO_STOP)))
    return [*controls, button("Refresh", _press(view, Action.REFRESH))]


def _press(view: HandView, action: Action, *cards: Card) -> Press:
    return Press(action, view.table.id, view.chair.moves, cards)
