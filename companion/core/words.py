"""Small turns of phrase that every game needs."""

import unicodedata


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def yes_no(value: int) -> str:
    return "Yes" if value else "No"


def folded(name: object) -> str:
    """For comparing typed names, whatever their letter case and spacing, and however accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def sentence(message: str) -> str:
    """A command-line message, as it should read on the screen."""
    return message[:1].upper() + message[1:].removesuffix(".") + "."
