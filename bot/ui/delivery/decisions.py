"""What to do next about one message. Pure: the `Outlet` carries it out and reports back."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from discord.utils import snowflake_time

from bot.store.messages import Address
from bot.ui.delivery.failures import Failure, retry_seconds
from bot.ui.delivery.limiter import Limits
from bot.ui.layout import Screen, notice

STUCK_SECONDS = 3
"""A request that has been in flight for this long no longer keeps a player from a new message."""

EDITABLE_SECONDS = 55 * 60
"""Discord rations the bot's own edits to messages that are over an hour old."""

LATE_EDIT_SECONDS = 60
"""For how long after a start an edit that the last run sent may still be on its way."""

LOST_NOTIFICATION = notice("♥️")
"""Posted under the nonce of one that a kill left in doubt, to find it and take it down."""


class Now(NamedTuple):
    steady: float
    of_day: float


class Token(NamedTuple):
    """An interaction's. Requests through it do not count against the bot's global limit."""

    reply: Any
    expires_at: float
    used_at: tuple[float, ...] = ()


class Verb(Enum):
    ANSWER_WITH_UPDATE = auto()
    ANSWER_WITH_MESSAGE = auto()
    EDIT_BY_TOKEN = auto()
    OPEN_DM = auto()
    POST = auto()
    EDIT = auto()
    TAKE_DOWN = auto()
    SAVE_ADDRESS = auto()
    DELETE_SUPERSEDED = auto()

    @property
    def is_counted(self) -> bool:
        return self in (Verb.OPEN_DM, Verb.POST, Verb.EDIT)


@dataclass(frozen=True, eq=False, slots=True)
class Request:
    verb: Verb
    address: Address
    """As it stood when the request was decided on."""
    made_at: float
    screen: Screen | None = None
    token: Token | None = None
    is_silent: bool = False


class Wait(NamedTuple):
    seconds: float


class Response(Enum):
    """To a press."""

    UPDATE = auto()
    QUEUE = auto()
    """Edits through two tokens can land out of order, so this one must wait for its turn."""
    REPLACE = auto()
    DISCARD = auto()
    """The pressed message has been superseded."""


@dataclass(frozen=True, slots=True)
class MessageState:
    address: Address
    saved: Address
    is_ephemeral: bool = False
    """Only one person sees it, only its token can edit it, and its address is not kept."""
    has_bot: bool = True
    """The bot can post and edit there by itself."""
    shown: Screen | None = None
    """None if that is not known."""
    token: Token | None = None
    spare_token: Token | None = None
    """Of some other message in the same place. It can send a new one if the bot cannot post."""
    in_flight: Request | None = None
    unconfirmed: Request | None = None
    """A post that may have got through. Making it again, with the same nonce, finds out."""
    late_edits_until: float = 0
    """Until then, an edit from a run that was killed may land on top of this run's."""
    superseded: tuple[Address, ...] = ()
    newest_superseded: int = 0
    """A post that landed late is newer than the message in use, and yet is not to replace it."""
    is_wanted_anew: bool = False
    is_shut_out: bool = False
    failures: int = 0
    retry_at: float = 0

    @classmethod
    def at(cls, saved: Address, started_at: float = -math.inf, **kind: Any) -> MessageState:
        """As a run that started then finds it."""
        superseded = tuple(Address(saved.channel_id, id_) for id_ in saved.undeleted)
        newest = max(saved.undeleted, default=0)
        state = cls(saved, saved, superseded=superseded, newest_superseded=newest, **kind)
        if saved.message_id and state.has_bot:
            state = replace(state, late_edits_until=started_at + LATE_EDIT_SECONDS)
        if saved.doubted is None:
            return state
        address = saved._replace(generation=saved.doubted)
        is_silent = bool(saved.message_id and not saved.edition)
        return replace(state, unconfirmed=Request(Verb.POST, address, 0, is_silent=is_silent))

    @property
    def can_post(self) -> bool:
        return self.has_bot and not (self.is_ephemeral or self.is_shut_out)

    def has_superseded(self, message_id: int) -> bool:
        in_use = self.address.message_id or 0
        is_known_as_old = message_id <= max(in_use, self.newest_superseded)
        return is_known_as_old and message_id != in_use and not self.is_ephemeral

    def live_token(self, now: Now) -> Token | None:
        return self.token if self.token and now.of_day < self.token.expires_at else None

    def is_stuck(self, now: Now) -> bool:
        return bool(self.in_flight and now.steady >= self.in_flight.made_at + STUCK_SECONDS)


def next_request(
    state: MessageState, wanted: Screen | None, now: Now, limits: Limits
) -> Request | Wait | None:
    """None when all has been done that can be, or until the request in flight is answered."""
    if state.in_flight:
        return None
    if now.steady < state.retry_at:
        return Wait(state.retry_at - now.steady)
    needed = _to_show(state, wanted, now, limits)
    # A restart might have no other cause to repeat a post, and so would never find it.
    post = needed if isinstance(needed, Request) and needed.verb is Verb.POST else None
    to_save = state.address._replace(doubted=post.address.generation if post else None)
    if not state.is_ephemeral and to_save != state.saved:
        return Request(Verb.SAVE_ADDRESS, to_save, now.steady)
    if state.superseded:
        return Request(Verb.DELETE_SUPERSEDED, state.superseded[0], now.steady)
    return needed


def _to_show(
    state: MessageState, wanted: Screen | None, now: Now, limits: Limits
) -> Request | Wait | None:
    def request(verb: Verb, token: Token | None = None, *, is_silent: bool = False) -> Request:
        return Request(verb, state.address, now.steady, wanted, token, is_silent)

    if doubt := state.unconfirmed:
        is_needed = wanted and doubt.address.generation == state.address.generation
        screen = doubt.screen or wanted or LOST_NOTIFICATION
        is_silent = doubt.is_silent or not is_needed
        return replace(doubt, made_at=now.steady, screen=screen, is_silent=is_silent)
    if not wanted:
        return request(Verb.TAKE_DOWN) if state.address.message_id else None
    if wanted.is_last and now.steady < state.late_edits_until and state.can_post:
        # Nothing would follow to put a late edit right, so leave it no message to land on.
        return request(Verb.TAKE_DOWN if wanted.is_farewell else Verb.POST, is_silent=True)

    if (token := state.live_token(now)) and not state.is_wanted_anew:
        if wanted == state.shown:
            return None
        return _wait_for_token(token, wanted, now, limits) or request(Verb.EDIT_BY_TOKEN, token)
    if state.is_ephemeral:
        return None
    is_editable = _is_editable(state, now)
    if wanted.is_farewell and not is_editable:
        is_needless = state.address.message_id and wanted != state.shown and not state.is_shut_out
        return request(Verb.TAKE_DOWN) if is_needless else None
    if not state.can_post:
        spare = state.spare_token
        is_usable = spare and now.of_day < spare.expires_at
        return request(Verb.ANSWER_WITH_MESSAGE, spare) if is_usable else None

    if not state.address.channel_id:
        return request(Verb.OPEN_DM)
    if not state.address.message_id or state.is_wanted_anew:
        return request(Verb.POST)
    if wanted.edition:
        return None if wanted.edition == state.address.edition else request(Verb.POST)
    if state.shown and wanted.adds_little_to(state.shown):
        return None
    return request(Verb.EDIT) if is_editable else request(Verb.POST, is_silent=True)


def response_to_press(state: MessageState, message_id: int, now: Now) -> Response:
    if state.has_superseded(message_id):
        return Response.DISCARD
    if state.is_stuck(now):
        return Response.REPLACE
    return Response.QUEUE if state.in_flight else Response.UPDATE


def after_recognising(state: MessageState, channel_id: int, message_id: int) -> MessageState:
    """Someone has pressed this message, so it is there to be seen."""
    if message_id == state.address.message_id:
        return replace(state, is_shut_out=False)
    if state.has_superseded(message_id):
        return _superseding(state, Address(channel_id, message_id))
    return _moved(state, channel_id, message_id)


def after_queueing(state: MessageState, token: Token) -> MessageState:
    """A press has been acknowledged, and its token can edit the message."""
    return replace(state, token=token, retry_at=0)


def after_asking_anew(state: MessageState, now: Now) -> MessageState:
    state = _without_flight(state) if state.is_stuck(now) else state
    return replace(state, is_wanted_anew=True, is_shut_out=False)


def after_starting(state: MessageState, request: Request) -> MessageState:
    """Only an answer with a new message starts while another request is in flight."""
    state = replace(_without_flight(state), in_flight=request)
    match request.verb:
        case Verb.ANSWER_WITH_UPDATE:
            return replace(state, shown=None, token=request.token)
        case Verb.EDIT_BY_TOKEN | Verb.EDIT:
            return replace(state, shown=None)
        case Verb.SAVE_ADDRESS:
            return replace(state, address=request.address)
        case Verb.DELETE_SUPERSEDED:
            return replace(state, superseded=state.superseded[1:])
    return state


def after_success(state: MessageState, request: Request, made: Address, now: Now) -> MessageState:
    """`made` is where the request put a new message, or the DM channel that it opened."""
    verb, screen = request.verb, request.screen
    is_current, doubt = state.in_flight is request, state.unconfirmed
    if is_current:
        state = replace(state, in_flight=None, failures=0, retry_at=0)
    if verb is Verb.POST:
        # Any attempt at one post answers for them all, even one that was given up on.
        if doubt and doubt.address.generation == request.address.generation:
            state = replace(state, unconfirmed=None)
        is_current = request.address.generation == state.address.generation
    if not is_current:
        is_extra = made.message_id and made.message_id != state.address.message_id
        return _superseding(state, made) if is_extra else state

    is_same_message = request.address.message_id == state.address.message_id
    match verb:
        case Verb.POST:
            # Discord answers a repeated nonce with the first message, whose view may be older.
            state = _moved(state, *made[:2], edition=screen.edition if screen else None)
            return replace(state, shown=None if doubt else screen)
        case Verb.ANSWER_WITH_MESSAGE:
            return replace(_moved(state, *made[:2]), shown=screen, token=request.token)
        case Verb.EDIT_BY_TOKEN if is_same_message and state.token is request.token and state.token:
            used_at = (*state.token.used_at[-9:], now.steady)
            return replace(state, shown=screen, token=state.token._replace(used_at=used_at))
        case Verb.ANSWER_WITH_UPDATE | Verb.EDIT_BY_TOKEN | Verb.EDIT if is_same_message:
            return replace(state, shown=screen)
        case Verb.OPEN_DM:
            return replace(state, address=state.address._replace(channel_id=made.channel_id))
        case Verb.TAKE_DOWN if is_same_message:
            return _moved(state, state.address.channel_id, None)
        case Verb.SAVE_ADDRESS:
            return replace(state, saved=request.address)
    return state


def after_failure(
    state: MessageState, request: Request, failure: Failure, now: Now
) -> MessageState:
    if state.in_flight is not request:
        return state
    state, verb = replace(state, in_flight=None), request.verb
    if verb is Verb.POST:
        state = replace(state, unconfirmed=request if failure is Failure.TRANSIENT else None)
    if verb is Verb.ANSWER_WITH_MESSAGE:
        return replace(state, spare_token=None)
    if verb is Verb.ANSWER_WITH_UPDATE:
        return replace(state, token=None) if state.token is request.token else state
    if failure is Failure.TRANSIENT:
        failures = state.failures + 1
        return replace(state, failures=failures, retry_at=now.steady + retry_seconds(failures))
    if request.address.message_id != state.address.message_id:
        return state
    if failure is Failure.REJECTED and verb is not Verb.POST:
        return replace(state, shown=request.screen)  # the next view may fare better
    if verb is Verb.EDIT_BY_TOKEN:
        is_gone = failure is Failure.UNEDITABLE and not state.is_ephemeral
        token = None if state.token is request.token else state.token
        return replace(state, token=token, is_wanted_anew=state.is_wanted_anew or is_gone)
    if verb is Verb.EDIT and failure is Failure.UNEDITABLE:
        return replace(state, is_wanted_anew=True)
    return replace(state, is_shut_out=True, is_wanted_anew=False)


def after_deleting(state: MessageState, deleted: Address) -> MessageState:
    undeleted = tuple(id_ for id_ in state.address.undeleted if id_ != deleted.message_id)
    return replace(state, address=state.address._replace(undeleted=undeleted))


def _superseding(state: MessageState, old: Address) -> MessageState:
    assert old.message_id
    address = state.address._replace(undeleted=(*state.address.undeleted, old.message_id))
    return replace(
        state,
        address=address,
        superseded=(*state.superseded, old),
        newest_superseded=max(state.newest_superseded, old.message_id),
    )


def _without_flight(state: MessageState) -> MessageState:
    """Give up on the request in flight. Its message is replaced, since it may yet land there."""
    flight = state.in_flight
    if not flight:
        return state
    unconfirmed = flight if flight.verb is Verb.POST else state.unconfirmed
    return replace(
        state, in_flight=None, unconfirmed=unconfirmed, is_wanted_anew=not state.is_ephemeral
    )


def _is_editable(state: MessageState, now: Now) -> bool:
    """By the bot itself."""
    if not state.address.message_id or state.is_wanted_anew or not state.can_post:
        return False
    return now.of_day - snowflake_time(state.address.message_id).timestamp() < EDITABLE_SECONDS


def _wait_for_token(token: Token, wanted: Screen, now: Now, limits: Limits) -> Wait | None:
    """The last of a token's requests is kept for telling a player that it is their turn."""
    if wanted.turn or len(token.used_at) < limits.per_token:
        return None
    seconds = token.used_at[-limits.per_token] + limits.token_seconds - now.steady
    return Wait(seconds) if seconds > 0 else None


def _moved(
    state: MessageState, channel_id: int | None, message_id: int | None, edition: str | None = None
) -> MessageState:
    old = state.address
    if old.message_id not in (None, message_id) and not state.is_ephemeral:
        state = _superseding(state, old)
    return replace(
        state,
        address=state.address._replace(
            channel_id=channel_id,
            message_id=message_id,
            generation=old.generation + 1,
            edition=edition,
        ),
        shown=None,
        token=None,
        spare_token=None,
        late_edits_until=0,
        is_wanted_anew=False,
        is_shut_out=False,
    )
