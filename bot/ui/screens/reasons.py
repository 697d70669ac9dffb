"""Why one choice is better, in words: a clue to notice, then what the rollouts measured."""

from collections.abc import Callable

from bot.ai.advice import Difference, Reason, Topic
from bot.ai.choices import Choice
from bot.ai.clues import Clue, clue_to
from bot.ai.contrast import holders
from bot.engine.rules import Mode
from bot.engine.seats import Seat
from bot.ui.translation import figure, percent, sentences, tr


def why(reason: Reason, cards: Callable[[Choice], str], name: Callable[[Seat], str]) -> str:
    view, better, worse, difference = reason
    if not worse:
        is_forced = view.legal.bit_count() == 1
        return tr("It is your only legal card.") if is_forced else tr("Your choices are all alike.")
    if not difference:
        return tr("{worse} is about as good.", worse=cards(worse))
    clue, is_sun = clue_to(reason), view.public.rules.mode is Mode.PLUS
    is_shared = view.public.rules.teams and difference.topic in (Topic.QUEEN, Topic.TRICK)
    shooter = next(map(name, holders(view.public)), "")
    return sentences(
        clue and _clue(clue, cards(worse), shooter),
        _measured(difference, cards(better), cards(worse), is_sun),
        is_shared and tr("Your partner's tricks count as yours."),
    )


def _measured(difference: Difference, better: str, worse: str, is_sun: bool) -> str:
    number = percent if difference.topic is not Topic.POINTS else lambda n: figure(n, ".1f")
    a, b = number(difference.worse.mean), number(difference.better.mean)
    said = {"worse": worse, "better": better, "a": a, "b": b}
    match difference.topic:
        case Topic.WINNING:
            return tr(
                "After {worse} you win the game {a} of the time; after {better}, {b}.", **said
            )
        case Topic.THEIR_MOON if is_sun:
            return tr(
                "After {worse} the sun comes off {a} of the time; after {better}, {b}.", **said
            )
        case Topic.THEIR_MOON:
            return tr(
                "After {worse} the moon comes off {a} of the time; after {better}, {b}.", **said
            )
        case Topic.OWN_MOON if is_sun:
            return tr(
                "After {worse} you shoot the sun {a} of the time; after {better}, {b}.", **said
            )
        case Topic.OWN_MOON:
            return tr(
                "After {worse} you shoot the moon {a} of the time; after {better}, {b}.", **said
            )
        case Topic.QUEEN:
            return tr(
                "After {worse} you get stuck with the queen {a} of the time; after {better}, {b}.",
                **said,
            )
        case Topic.JACK:
            return tr(
                "After {worse} you get the jack {a} of the time; after {better}, {b}.", **said
            )
        case Topic.TRICK:
            return tr(
                "After {worse} you take this trick {a} of the time; after {better}, {b}.", **said
            )
        case Topic.POINTS:
            return tr(
                "After {worse} you average {a} points this round; after {better}, {b}.", **said
            )


def _clue(clue: Clue, worse: str, shooter: str) -> str:
    match clue:
        case Clue.MOON_WINS_THE_GAME:
            return tr("If {name} takes every point, the game ends with you first.", name=shooter)
        case Clue.QUEEN_ENDS_THE_GAME:
            return tr("The queen on this trick would end the game while you are behind.")
        case Clue.GAME_CAN_END:
            return tr("This round can end the game, so it matters who gets the points.")
        case Clue.KEEP_A_STOPPER:
            return tr("{name} has every point so far: keep a card that can win one.", name=shooter)
        case Clue.THEY_HAVE_EVERY_POINT:
            return tr("{name} has every point so far.", name=shooter)
        case Clue.NOBODY_HAS_A_POINT:
            return tr("Nobody can take every point once two players have some.")
        case Clue.WE_HAVE_EVERY_POINT:
            return tr("You have every point so far, and could take the rest.")
        case Clue.STRONG_HAND:
            return tr("Your cards may be strong enough to take every point.")
        case Clue.JACK_PAYS:
            return tr("The jack of diamonds takes points off your score.")
        case Clue.SHED_THE_QUEEN:
            return tr("Get rid of the queen while you can.")
        case Clue.OWN_QUEEN_COULD_WIN:
            return tr("Your queen could win this trick herself.")
        case Clue.QUEEN_IS_IN_THE_TRICK:
            return tr("The queen is in this trick, so stay under.")
        case Clue.HIGH_SPADE_IS_EXPOSED:
            return tr("The queen is still out, and can be dropped under a higher spade.")
        case Clue.SHED_A_HIGH_SPADE:
            return tr("A spade above the queen can catch her later, so lose it now.")
        case Clue.SPADES_GUARD_THE_QUEEN:
            return tr("Keep your other spades, or a spade lead will force your queen out.")
        case Clue.LOW_SPADES_GUARD:
            return tr("Keep your low spades: they save you from playing a high one.")
        case Clue.SMOKE_THE_QUEEN_OUT:
            return tr("Low spades cannot catch the queen, and leading them forces her out.")
        case Clue.POINTS_IN_THE_TRICK:
            return tr("There are points in this trick, so stay under.")
        case Clue.CANNOT_BE_BEATEN:
            return tr("Nobody can beat {worse}, so others can throw points on it.", worse=worse)
        case Clue.SOMEONE_IS_VOID:
            return tr("Someone after you has run out of that suit, and can throw points on it.")
        case Clue.FREE_TRICK:
            return tr("You play last and the trick has no points: a free way to lose a high card.")
        case Clue.DUCK_HIGH:
            return tr("Both stay under, so lose the higher and keep the lower for later.")
        case Clue.DUCK:
            return tr("Stay under: whoever takes a trick has to lead the next.")
        case Clue.MAKE_A_VOID:
            return tr("Once you have none of a suit, you can throw bad cards when it is led.")
        case Clue.LEAD_LOW:
            return tr("A low lead lets someone else take the trick.")
        case Clue.FOLLOW_LOW:
            return tr("Play as low as you can, so that someone after you may go over.")
        case Clue.GIVE_POINTS_AWAY:
            return tr("You cannot take this trick, so give it points.")
        case Clue.SHED_HIGH_CARDS:
            return tr("High cards would win you costly tricks later, so lose them now.")
