from bot.engine.cards import QUEEN_OF_SPADES, cards, read_cards
from bot.lab.outsiders import Ismcts
from tests.support.positions import CLASSIC, on_turn, positions


def test_ismcts_plays_its_most_visited_card_and_does_not_draw_one_by_visits():
    (round_,) = [
        r for r in positions(146, CLASSIC) if r.public.trick.cards == read_cards("9C 2S 7D")
    ]
    view = on_turn(round_)
    assert view.legal == cards("6D QS QH")
    played = {Ismcts(CLASSIC, 200, seed)(round_, view.seat) for seed in range(50)}
    assert played == {(QUEEN_OF_SPADES,)}
