import asyncio
import selectors

from bot.ui.delivery.limiter import Limiter, Limits, Urgency


class SkippingLoop(asyncio.SelectorEventLoop):
    """Jumps to its next timer instead of waiting for it."""

    def __init__(self):
        self.clock, loop = 100.0, self

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                loop.clock += timeout + 1e-9
                return super().select(0)

        super().__init__(Selector())

    def time(self):
        return self.clock


def grant_times(requests, held_up_until=0):
    """When each request reaches Discord."""

    async def ask(limiter, request):
        loop = asyncio.get_running_loop()
        async with limiter.turn(*request):
            await asyncio.sleep(held_up_until - loop.time())
            return loop.time()

    async def ask_all():
        limiter = Limiter(Limits())
        return await asyncio.gather(*(ask(limiter, request) for request in requests))

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        return runner.run(ask_all())


def most_within(seconds, times):
    return max(sum(start <= time < start + seconds for time in times) for start in times)


def test_no_second_has_fifty_requests_and_none_is_wasted():
    assert 40 <= most_within(1, grant_times([(Urgency.BOARD, n) for n in range(1, 300)])) < 50


def test_requests_that_are_held_up_on_the_way_never_arrive_fifty_at_once():
    assert most_within(1, grant_times([(Urgency.BOARD, None)] * 300, held_up_until=103)) < 50


def test_a_channel_gets_five_in_five_seconds_and_holds_up_no_other():
    *busy, quiet = grant_times([(Urgency.ON_TURN, 1)] * 12 + [(Urgency.BOARD, 2)])
    assert most_within(5, busy) == 5
    assert quiet < sorted(busy)[5]


def test_the_player_on_turn_goes_first_and_boards_last():
    backlog = [(Urgency.BOARD, None)] * 50
    *boards, hand, on_turn = grant_times([*backlog, (Urgency.HAND, None), (Urgency.ON_TURN, None)])
    assert on_turn < hand < boards[Limits().burst]
