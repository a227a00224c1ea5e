"""Small turns of phrase that every game needs."""

import unicodedata


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def yes_no(value: int) -> str:
    return "Yes" if value else "No"


def folded(name: object) -> str:
    """For comparing typed names, whatever their letter case and spacing, and however accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())
