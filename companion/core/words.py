"""Small turns of phrase that every game needs."""

import unicodedata


def counted(number: int, thing: str, things: str = "") -> str:
    """A number with its noun, as in "1 hit" or "2 hits". `things` gives an irregular plural."""
    plural = things or f"{thing}s"
    return f"{number} {thing if number == 1 else plural}"


def yes_no(value: int) -> str:
    return "Yes" if value else "No"


def folded(name: object) -> str:
    """A typed name in a form for comparing, whatever its letter case, spacing and encoding of accents."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def sentence(message: str) -> str:
    """A command-line message, as it should read on the screen."""
    return message[:1].upper() + message[1:].removesuffix(".") + "."
