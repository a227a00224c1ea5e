from calibration.print import fonts
from calibration.print.standard_kit import COLOURS, SYMBOLS
from companion.play.seat_symbols import symbol_of


def test_each_colour_has_the_symbol_that_is_printed_with_it_whatever_its_seat():
    assert [symbol_of(colour.upper(), 3) for colour in COLOURS.values()] == list(SYMBOLS.values())


def test_a_home_made_colour_gets_its_seats_number():
    assert (symbol_of("#123456", 0), symbol_of("", 7), symbol_of("#c9d1db")) == ("1", "8", "")


def test_the_screens_font_has_every_symbol():
    assert [symbol for symbol in SYMBOLS.values() if not fonts.draws(fonts.wide(), symbol)] == []
