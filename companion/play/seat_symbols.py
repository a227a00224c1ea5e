"""The symbol that tells a seat apart without its colour. It is the one that is printed on its pieces."""

from calibration.print.standard_kit import COLOURS, SYMBOLS

BY_COLOUR = {COLOURS[name]: symbol for name, symbol in SYMBOLS.items()}


def symbol_of(colour: str, seat: int | None = None) -> str:
    """The symbol that goes with one of the kit's colours, so that no game has to store it.

    A home-made kit's colour has none printed, and gets the seat's number. What is no seat's gets nothing.
    """
    return BY_COLOUR.get(colour.lower(), "" if seat is None else str(seat + 1))
