"""A player's own message: enough to play the whole game from."""

from collections.abc import Callable
from functools import partial

from discord import ButtonStyle

from bot.domain.people import Speed
from bot.domain.setup import Stakes
from bot.engine.cards import QUEEN_OF_SPADES, Card, CardSet, each, holds, label, suit_of, whole_suit
from bot.engine.play import Obligation
from bot.engine.rules import PASS_SIZE, Direction
from bot.engine.views import SeatView, Trick
from bot.tables.chairs import Presence
from bot.tables.turns import Stage
from bot.tables.views import HandView
from bot.ui.buttons import Action, Press
from bot.ui.faces import Faces
from bot.ui.layout import FELT, GOLD, Component, Screen, button, divider, panel, rows, text
from bot.ui.screens import table as lines
from bot.ui.screens.choices import called
from bot.ui.screens.names import name
from bot.ui.screens.reasons import why
from bot.ui.screens.rules import the_aim
from bot.ui.translation import later, listed, sentences, tr, tr_as
from bot.ui.words import moment, small

MOST_TRICKS_RECALLED = 3
MOVES_AS_A_NEWCOMER = 3

_FOLLOW = (
    later("Follow clubs."),
    later("Follow diamonds."),
    later("Follow spades."),
    later("Follow hearts."),
)


def hand(view: HandView, faces: Faces) -> Screen:
    table, public = view.table, view.own.public
    # A finished trick stays on show until the next card, or until it is this player's lead.
    lingers = bool(public.tricks) and not public.trick.cards and not view.turn
    trick = public.tricks[-1] if lingers else public.trick
    legal = view.own.legal if view.turn else 0
    return Screen(
        panel(
            text(
                *_heading(view, len(public.tricks) + (not lingers)),
                *lines.seats(table, public, trick, faces, view.own.seat),
                *_recent_play(view, trick, faces),
                *_notes(view, faces),
                *_prompt(view, faces),
                _hint(view, faces),
                _clock(view),
            ),
            *card_rows(view.own.hand, lambda card: _card_button(view, card, holds(legal, card))),
            divider(),
            *rows(_answers(view)),
            *_evenly(_controls(view)),
            colour=GOLD if view.turn else FELT,
        ),
        turn=view.turn,
    )


def _heading(view: HandView, trick_number: int) -> list[str]:
    table, public, setup = view.table, view.own.public, view.table.setup
    where = f"<#{setup.place.channel_id}>" if setup.place.channel_id else lines.stakes(setup)
    speed = [] if table.speed is Speed.NORMAL else [f"⏩ {called(table.speed)}"]
    about = small(" · ".join([lines.title(setup), where, *lines.ai_level(table), *speed]))
    if public.is_passing:
        return [about, f"**{lines.round_heading(public)}**"]
    facts = [tr("hearts broken") if public.hearts_broken else tr("hearts not broken")]
    if holds(public.rules.penalties & ~public.played & ~view.own.hand, QUEEN_OF_SPADES):
        facts.append(tr("the queen is still out"))
    return [about, f"**{lines.round_heading(public, trick_number)}**", small(" · ".join(facts))]


def _recent_play(view: HandView, shown: Trick, faces: Faces) -> list[str]:
    table, public, seat = view.table, view.own.public, view.own.seat
    recalled = [] if view.last_chosen else lines.previous_round(table)
    if shown is not public.trick:
        recalled.append(lines.who_took(table, shown, seat))
    else:
        recalled += [lines.recalled(table, public, n, faces, seat) for n in _tricks_to_recall(view)]
    latest = shown if shown.cards or not public.tricks else public.tricks[-1]
    return [*recalled, *lines.moments(table, public, latest), *lines.shot(table, public)]


def _tricks_to_recall(view: HandView) -> range:
    """By number: the last; and where no step is shown, all since the player last chose."""
    tricks = view.own.public.tricks
    first = len(tricks)
    if view.table.speed is Speed.INSTANT:
        first = 1
        if len(view.last_chosen) == 1:
            chose_in = (n for n, t in enumerate(tricks, 1) if view.last_chosen[0] in t.cards)
            first = next(chose_in, len(tricks))
    return range(max(first, len(tricks) - MOST_TRICKS_RECALLED + 1, 1), len(tricks) + 1)


def _notes(view: HandView, faces: Faces) -> list[str]:
    notes, chosen = [], view.last_chosen
    if chosen and view.chair.misses_in_a_row and view.chair.presence is Presence.PRESENT:
        cards = faces.several(chosen)
        notes.append(
            tr("⏰ Time ran out, so the AI played {card} for you.", card=cards)
            if len(chosen) == 1
            else tr("⏰ Time ran out, so the AI passed {cards} for you.", cards=cards)
        )
    if view.just_received:
        notes.append(f"📥 {_received(view, faces)}")
    if _is_first_hand(view):
        notes.append(the_aim(view.table.setup.rules))
    return [*notes, *lines.wishes(view.table)]


def _received(view: HandView, faces: Faces) -> str:
    received, givers = view.own.received, _neighbours(view, -1)
    if len(set(givers)) == 1:
        return tr("You received {cards} from {name}", cards=faces.several(received), name=givers[0])
    gifts = [
        tr("{card} from {name}", card=faces.one(card), name=giver)
        for card, giver in zip(received, givers, strict=True)
    ]
    return tr("You received {cards_with_givers}", cards_with_givers=listed(gifts))


def _prompt(view: HandView, faces: Faces) -> list[str]:
    table, own, public = view.table, view.own, view.own.public
    is_here = view.chair.presence is Presence.PRESENT
    if table.is_paused:
        return [
            sentences(lines.paused(table), not is_here and tr("Press **I'm back** when you are."))
        ]
    if not is_here:
        return [tr("💤 **The AI is playing for you.** Press **I'm back** to take your seat.")]
    if public.is_over:
        return [tr("Dealing the next round…")]
    if view.turn:
        if public.is_passing:
            return _pass_prompt(view, faces)
        return [f"**{tr('Your turn.')}** {duty(own)}"]
    if public.is_decided:
        return [tr("No points are left: the round plays itself.")]
    if own.on_turn or public.plays_itself:
        return [tr("Playing…")]
    waiting = tr(
        "Waiting for {names}", names=listed([name(table, seat) for seat in public.to_move])
    )
    if public.is_passing:
        return [tr("You pass {cards}", cards=faces.several(own.passed)), waiting]
    return [waiting]


def duty(own: SeatView) -> str:
    trick = own.public.trick
    match own.obligation:
        case Obligation.FOLLOW_SUIT:
            return str(_FOLLOW[suit_of(trick.led)])
        case Obligation.NO_PENALTY_ON_THE_FIRST_TRICK if own.legal != own.hand:
            return tr("Play any card that costs no points: this is the first trick.")
        case Obligation.NO_HEART_LEAD_UNTIL_BROKEN if own.legal != own.hand:
            return tr("Lead any suit but hearts, which are not broken yet.")
    return tr("Play any card.") if trick.cards else tr("Lead any card.")


def _pass_prompt(view: HandView, faces: Faces) -> list[str]:
    picked, names = view.selection, _neighbours(view, 1)
    is_scatter = view.own.public.direction is Direction.SCATTER
    if len(picked) > PASS_SIZE:
        ask = tr("**Too many.** Press a card again to put it back")
    elif len(picked) == PASS_SIZE:
        ask = tr("**Press Pass** to send them")
    elif is_scatter:
        ask = tr("**Pick a card for {name}**", name=names[len(picked)])
    else:
        ask = tr("**Pick three cards for {name}**", name=names[0])
    gifts = (
        tr("{card} to {name}", card=faces.one(card), name=to)
        for card, to in zip(picked, names, strict=False)
    )
    so_far = " · ".join(gifts) if is_scatter else faces.several(picked)
    return [ask, so_far or small(tr("None picked yet"))]


def _neighbours(view: HandView, way: int) -> list[str]:
    """Who gets each card of the player's pass; or with -1, who gave each that they got."""
    rules = view.own.public.rules
    steps = rules.steps(view.own.public.direction)
    return [name(view.table, (view.own.seat + way * step) % rules.players) for step in steps]


def _hint(view: HandView, faces: Faces) -> str | None:
    if not view.hint:
        return None
    cards, public = faces.several(view.hint.better), view.own.public
    advice = (
        tr("Pass {cards}.", cards=cards) if public.is_passing else tr("Play {card}.", card=cards)
    )
    is_scatter = public.is_passing and public.direction is Direction.SCATTER
    advice = sentences(advice, is_scatter and tr("Pick them in that order."))
    return f"💡 {advice}\n{small(why(view.hint, faces.several, partial(name, view.table)))}"


def _clock(view: HandView) -> str | None:
    if view.turn and view.turn.stage >= Stage.OVERDUE:
        return small(tr("Time is up"))
    turns = [view.turn] if view.turn else view.table.turns
    deadlines = [turn.deadline for turn in turns if turn.deadline]
    if not deadlines:
        return None
    return small(tr("Time is up {in_a_while}", in_a_while=moment(max(deadlines))))


def card_rows(hand: CardSet, button_for: Callable[[Card], Component]) -> list[Component]:
    """A row to a suit."""
    return [
        row for suit in range(4) for row in rows(map(button_for, each(hand & whole_suit(suit))))
    ]


def _card_button(view: HandView, card: Card, enabled: bool) -> Component:
    passing = view.own.public.is_passing
    press = _press(view, Action.SELECT if passing else Action.MOVE, card)
    if card in view.selection:
        return button(label(card), press, ButtonStyle.primary, emoji="📤")
    style = ButtonStyle.primary if enabled and not passing else ButtonStyle.secondary
    emoji = "📥" if holds(view.just_received, card) else None
    if view.hint and card in view.hint.better:
        style, emoji = ButtonStyle.success, "💡"
    return button(label(card), press, style, enabled=enabled, emoji=emoji)


def _answers(view: HandView) -> list[Component]:
    """To what the others have asked."""
    table, chair, answers = view.table, view.chair, []
    if chair.has_vote and not chair.wants_to_stop and any(c.wants_to_stop for c in table.chairs):
        answers.append(button(tr("Agree to stop"), _press(view, Action.AGREE_TO_STOP)))
    if chair.has_vote and not chair.wants_to_pause and any(c.wants_to_pause for c in table.chairs):
        answers.append(button(tr("Pause"), _press(view, Action.AGREE_TO_PAUSE)))
    if table.request and chair.seat not in table.request.agreed:
        question = table.request.player.id, int(table.latecomers_are_guests)
        answers.append(button(tr("Let in"), _press(view, Action.LET_IN, *question)))
        answers.append(button(tr("Not now"), _press(view, Action.TURN_AWAY, *question)))
    return answers


def _controls(view: HandView) -> list[Component]:
    controls, is_alone = [], len(view.table.humans) == 1
    if view.chair.presence is not Presence.PRESENT:
        controls.append(button(tr("I'm back"), _press(view, Action.COME_BACK), ButtonStyle.success))
    if view.turn and view.own.public.is_passing:
        ready = len(view.selection) == PASS_SIZE
        press = _press(view, Action.MOVE, *(view.selection if ready else ()))
        controls.append(button(tr_as("button", "Pass"), press, ButtonStyle.success, enabled=ready))
    if view.table.setup.stakes is Stakes.PRACTICE:
        controls.append(button(tr("Hint"), _press(view, Action.HINT), enabled=bool(view.turn)))
        if is_alone:
            controls.append(button(tr("Undo"), _press(view, Action.UNDO), enabled=view.can_undo))
    if is_alone:
        controls.append(button(tr("Speed"), _press(view, Action.SPEED)))
    if _is_first_hand(view):
        controls.append(button(tr("Learn"), Press(Action.LEARN)))
    more, refresh = _press(view, Action.MORE), _press(view, Action.REFRESH)
    return [*controls, button(tr("More"), more), button(tr("Refresh"), refresh)]


def _evenly(buttons: list[Component]) -> list[Component]:
    """In most languages a fourth word would wrap, so take rows of three if that needs no more."""
    return rows(buttons, width=3) if len(buttons) in (5, 6) else rows(buttons)


def _is_first_hand(view: HandView) -> bool:
    """Until a newcomer has made their first few moves."""
    chair = view.chair
    return bool(chair.player and chair.player.is_new) and chair.own_moves < MOVES_AS_A_NEWCOMER


def _press(view: HandView, action: Action, *numbers: int) -> Press:
    return Press(action, view.table.id, view.chair.version, numbers)
