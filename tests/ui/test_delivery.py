"""Delivery's decisions, against a model of Discord, under any order of events."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

import pytest
from discord.utils import time_snowflake
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from bot.store.messages import Address
from bot.ui.delivery import decisions
from bot.ui.delivery.decisions import MessageState, Now, Request, Response, Token, Verb, Wait
from bot.ui.delivery.failures import Failure
from bot.ui.delivery.limiter import Limits
from bot.ui.layout import notice

CHANNEL, HOUR = 1, 60 * 60
EDITS = (Verb.ANSWER_WITH_UPDATE, Verb.EDIT_BY_TOKEN, Verb.EDIT)


class Deliveries(RuleBasedStateMachine):
    """A request takes effect when it lands, which may be long after later ones were made."""

    def __init__(self):
        super().__init__()
        self.seconds, self.version, self.is_wanted = 0, 0, True
        self.disk = Address()
        self.state = MessageState.at(self.disk)
        self.flights, self.flights_of_the_dead = [], []
        self.is_last = False
        self.messages, self.posted_at, self.nonces, self.targets = {}, {}, {}, {}
        self.step()

    @property
    def now(self):
        return Now(self.seconds, 2e9 + self.seconds)

    @property
    def wanted(self):
        return replace(notice(str(self.version)), is_last=self.is_last) if self.is_wanted else None

    def step(self):
        decided = decisions.next_request(self.state, self.wanted, self.now, Limits())
        if isinstance(decided, Request):
            self.send(decided)
        return decided

    def send(self, request):
        if request.verb in EDITS:
            rivals = [f for f in self.flights if f.verb in EDITS]
            assert request.address.message_id not in [f.address.message_id for f in rivals]
        if request.verb is Verb.EDIT:
            assert self.seconds - self.posted_at[request.address.message_id] < HOUR
        if request.verb is Verb.EDIT_BY_TOKEN:
            assert self.now.of_day < request.token.expires_at
        if request.verb is Verb.SAVE_ADDRESS:
            self.disk = request.address
        self.state = decisions.after_starting(self.state, request)
        self.flights.append(request)

    def answer(self, verb, token):
        self.send(Request(verb, self.state.address, self.seconds, self.wanted, token))

    def new_token(self, message_id):
        token = Token(object(), self.now.of_day + 14 * 60)
        self.targets[token.reply] = message_id
        return token

    def new_message(self, screen):
        moment = datetime.fromtimestamp(self.now.of_day, UTC)
        message_id = time_snowflake(moment) + len(self.posted_at)
        self.messages[message_id], self.posted_at[message_id] = screen, self.seconds
        return message_id

    def take_effect(self, request):
        """Returns where it made something, or else why it could not."""
        verb, address = request.verb, request.address
        if verb is Verb.OPEN_DM:
            return Address(CHANNEL)
        if verb is Verb.POST:
            if address.generation not in self.nonces:
                self.nonces[address.generation] = self.new_message(request.screen)
            return Address(CHANNEL, self.nonces[address.generation])
        if verb is Verb.ANSWER_WITH_MESSAGE:
            self.targets[request.token.reply] = self.new_message(request.screen)
            return Address(CHANNEL, self.targets[request.token.reply])
        if verb is Verb.DELETE_SUPERSEDED:
            self.messages.pop(address.message_id, None)
            self.state = decisions.after_deleting(self.state, address)
        if verb in EDITS:
            target = self.targets[request.token.reply] if request.token else address.message_id
            if target not in self.messages:
                return Failure.UNEDITABLE
            self.messages[target] = request.screen
        return Address()

    @rule(is_wanted=st.sampled_from([True, True, True, False]))
    def change(self, is_wanted):
        self.version, self.is_wanted = self.version + 1, is_wanted
        self.step()

    @rule(seconds=st.sampled_from([0.1, 1, 4, 15 * 60, HOUR]))
    def wait(self, seconds):
        self.seconds += seconds
        if seconds > decisions.LATE_EDIT_SECONDS:
            self.land_late()
        self.step()

    @precondition(lambda self: not self.has_reply_unsaved)
    @rule(lands_late=st.booleans())
    def kill(self, lands_late):
        """Whatever is in flight still lands, and its receipt is lost."""
        for request in self.flights:
            if lands_late and request.verb in EDITS:
                self.flights_of_the_dead.append(request)
            else:
                self.take_effect(request)
        self.flights, self.state = [], MessageState.at(self.disk, self.seconds)
        self.step()

    @property
    def has_reply_unsaved(self):
        """It has no nonce, so a kill now would leave it standing until it is pressed."""
        replies = self.messages.keys() - self.nonces.values()
        is_on_its_way = any(f.verb is Verb.ANSWER_WITH_MESSAGE for f in self.flights)
        return is_on_its_way or replies - {self.disk.message_id, *self.disk.undeleted}

    def land_late(self):
        while self.flights_of_the_dead:
            self.take_effect(self.flights_of_the_dead.pop())

    @rule(which=st.integers(0, 3))
    def press(self, which):
        if not self.messages:
            return
        message_id = sorted(self.messages)[-1 - which % len(self.messages)]
        response = decisions.response_to_press(self.state, message_id, self.now)
        self.state = decisions.after_recognising(self.state, CHANNEL, message_id)
        token = self.new_token(message_id)
        if response is Response.REPLACE:
            self.state = decisions.after_asking_anew(self.state, self.now)
        elif response is Response.UPDATE and self.wanted:
            self.answer(Verb.ANSWER_WITH_UPDATE, token)
        elif self.state.address.message_id == message_id:
            self.state = decisions.after_queueing(self.state, token)
        self.step()

    @rule(by_command=st.booleans())
    def ask_again(self, by_command):
        if by_command and self.wanted:
            self.answer(Verb.ANSWER_WITH_MESSAGE, self.new_token(None))
        else:
            self.state = decisions.after_asking_anew(self.state, self.now)
        self.step()

    @rule(
        which=st.integers(0, 3),
        fault=st.sampled_from([None] * 4 + ["lost", "receipt lost", "dead token", "deleted"]),
    )
    def land(self, which, fault):
        if not self.flights:
            return
        request = self.flights.pop(which % len(self.flights))
        is_local = request.verb in (Verb.TAKE_DOWN, Verb.DELETE_SUPERSEDED)
        if fault == "deleted" and request.verb in EDITS:
            self.messages.pop(request.address.message_id, None)
        if fault == "lost" and not is_local:
            outcome = Failure.TRANSIENT
        elif fault == "dead token" and request.token:
            outcome = Failure.DEAD_TOKEN
        else:
            outcome = self.take_effect(request)
        # A reply asks Discord for its own message, and a post that was given up on is not repeated.
        can_lose_receipt = request.verb in EDITS or (
            request.verb is Verb.POST and request is self.state.in_flight
        )
        if fault == "receipt lost" and can_lose_receipt:
            outcome = Failure.TRANSIENT
        if isinstance(outcome, Failure):
            self.state = decisions.after_failure(self.state, request, outcome, self.now)
        else:
            self.state = decisions.after_success(self.state, request, outcome, self.now)
        self.step()

    def teardown(self):
        self.version, self.is_last = self.version + 1, True
        for _ in range(200):
            if self.flights:
                self.land(0, None)
            elif isinstance(decided := self.step(), Wait):
                self.seconds += decided.seconds
            elif decided is None:
                break
        self.land_late()
        assert list(self.messages.values()) == ([self.wanted] if self.wanted else [])
        assert self.state.saved.message_id == next(iter(self.messages), None)


TestDeliveries = Deliveries.TestCase
TestDeliveries.settings = settings(max_examples=400, stateful_step_count=40)


@pytest.mark.parametrize("requests_before_the_kill", range(14))
@pytest.mark.parametrize("deletions_hang", [False, True])
def test_no_notification_is_left_behind_by_a_kill(requests_before_the_kill, deletions_hang):
    model, now = Deliveries(), Now(0, 2e9)
    model.state = MessageState.at(Address(CHANNEL))

    def deliver(screens, *, hanging):
        for wanted in screens:
            while request := decisions.next_request(model.state, wanted, now, Limits()):
                model.state = decisions.after_starting(model.state, request)
                is_lost = hanging and request.verb is Verb.DELETE_SUPERSEDED
                made = Address() if is_lost else model.take_effect(request)
                yield
                model.state = decisions.after_success(model.state, request, made, now)

    notes = [replace(notice("Your turn"), edition=edition) for edition in "abc"]
    list(islice(deliver(notes, hanging=deletions_hang), requests_before_the_kill))
    model.state = MessageState.at(model.state.saved)
    list(deliver([None], hanging=False))
    assert not model.messages


def test_a_stuck_post_that_lands_after_a_kill_is_taken_down():
    model = Deliveries()
    while model.flights[0].verb is not Verb.POST:
        model.land(0, None)
    stuck = model.flights.pop()
    model.wait(4)
    model.ask_again(by_command=True)
    while model.flights[0].verb is not Verb.POST:
        model.land(0, None)
    model.take_effect(stuck)
    assert len(model.messages) == 2
    model.kill(lands_late=False)
    model.teardown()


@pytest.mark.parametrize("is_deleted_by_then", [False, True])
def test_a_press_on_a_post_that_landed_too_late_does_not_cost_the_message_in_use(
    is_deleted_by_then,
):
    model = Deliveries()
    while model.flights[0].verb is not Verb.POST:
        model.land(0, None)
    model.ask_again(by_command=True)
    model.land(1, None)
    model.land(0, None)
    in_use, late = model.messages
    while is_deleted_by_then and model.flights:
        model.land(0, None)
    assert decisions.response_to_press(model.state, late, model.now) is Response.DISCARD
    model.state = decisions.after_recognising(model.state, CHANNEL, late)
    model.teardown()
    assert list(model.messages) == [in_use]


def test_a_notification_is_posted_once_for_each_edition_and_never_edited():
    now, note = Now(0, 2e9), replace(notice("Your turn"), edition="first")
    posted = Address(CHANNEL, 2, edition="first")
    assert decisions.next_request(MessageState.at(posted), note, now, Limits()) is None
    state = MessageState(*[posted._replace(doubted=0)] * 2)
    again = decisions.next_request(state, replace(note, edition="second"), now, Limits())
    assert (again.verb, again.is_silent) == (Verb.POST, False)
