import pytest

from bot.engine.cards import DECK, InvalidCard, card, each, label, read_cards, write_cards


def test_every_card_reads_back_from_its_record_form_and_its_label():
    deck = tuple(each(DECK))
    assert read_cards(write_cards(deck)) == deck
    assert read_cards(" ".join(map(label, deck))) == deck


@pytest.mark.parametrize("typed", ["10h, q♠", "10♥️ Q♠️", " th,qs ", "TH\tQS", "10♡\u00a0Q♤"])
def test_cards_as_people_type_them(typed):
    assert write_cards(read_cards(typed)) == "TH QS"


@pytest.mark.parametrize("typed", ["1H", "11S", "QX", "Q", "QSS", "H10"])
def test_text_that_is_no_card_is_named(typed):
    with pytest.raises(InvalidCard, match=typed):
        read_cards(f"2C {typed}")


def test_a_ten_is_labelled_with_digits():
    assert label(card("TH")) == "10♥"
