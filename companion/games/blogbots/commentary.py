"""The Announcer's words for a turn's events. They never say which line of a script ran."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase

from companion.core import rulings
from companion.core.rulings import Ruling
from companion.core.words import counted
from companion.games.blogbots.bout import Bout, Event
from companion.games.blogbots.data import SPECS, why

LINES: dict[str, tuple[str, ...]] = {
    "forward": ("moving", "{bot} rolls up to {n}.", "{bot} advances to {n}.", "{bot} comes on to {n}."),
    "back": ("moving", "{bot} backs off to {n}.", "{bot} reverses to {n}."),
    "bypass": ("moving", "{bot} leaps to {n}.", "{bot} vaults across to {n}."),
    "no room": ("moving", "{bot} tries to jump, and has nowhere to land."),
    "turn": ("moving", "{bot} spins round.", "{bot} turns about."),
    "evade": ("evade", "{bot} ducks and weaves.", "{bot} is evading."),
    "block": ("evade", "{bot} blocks the way.", "{bot} spreads itself wide."),
    "share": ("evade", "{bot} and {other} tangle on one space."),
    "steps": ("evade", "{bot} steps out to {n}."),
    "waits": ("script", "{bot} waits.", "{bot} sits tight.", "{bot} bides its time."),
    "helpless": ("flipped", "{bot} lies on its back.", "{bot} spins its wheels in the air."),
    "idle": ("defunct", "{bot} is {thing}, and does nothing."),
    "passive": ("script", "{bot} fiddles with its {thing}, to no purpose."),
    "bump": ("bump", "{bot} bumps {other}{times}.", "{bot} clatters into {other}{times}."),
    "shove": ("shove", "{bot} shoves {other} {spaces}.", "{bot} drives {other} {spaces}."),
    "stalls": ("shove", "{bot} pushes, and {other} does not budge.", "{other} holds firm against {bot}."),
    "shove in": ("shove", "{bot} shoves {other} off the row."),
    "bay": ("bay", "{bot} drops into bay {letter}!"),
    "bumper": ("bumper", "{bot} hits the bumpers, and is hurled to {n}!"),
    "hit": ("weapon", "{bot} hits {other} with the {thing}!", "{bot}'s {thing} catches {other}!"),
    "miss": ("weapon", "{bot}'s {thing} finds only air.", "{bot} tries the {thing}, but nobody is in reach."),
    "lunge": ("weapon", "{bot} lunges to {n}."),
    "slide": ("weapon", "{bot} skids away to {n}."),
    "towed": ("weapon", "{bot} is towed to {n} on its Grapple."),
    "dead": ("damage", "{bot}'s {thing} is dead."),
    "flipped": ("flipped", "{bot} is Flipped!", "Over goes {bot}: Flipped!"),
    "stays up": ("flipped", "{bot} stays on its wheels."),
    "still over": ("flipped", "{bot} was on its back already."),
    "rights": ("flipped", "{bot} rights itself with its {thing}."),
    "recovers": ("flipped", "{bot} rocks back onto its wheels."),
    "status": ("status", "{bot} is {thing}."),
    "unscrambled": ("status", "{bot}'s script is back in order."),
    "trap": ("trap", "The {thing} trap goes off under {bot}!"),
    "blown": ("sudden", "{bot} is caught in the blast!"),
    "out": ("ending", "{bot} is out of the arena!"),
    "trashed": ("defunct", "{bot} is Trashed!"),
    "defunct": ("defunct", "{bot} is Defunct: {thing}."),
    "removed": ("house", "{bot} is carted off."),
    "sudden death": ("sudden", "Nobody dominates. Sudden death!"),
    "tko": ("ending", "{bot} wins by TKO!"),
    "tie-break": ("ending", "{bot} wins the tie-break!"),
    "domination": ("ending", "Time! {bot} wins by Domination."),
    "draw": ("ending", "Time! The exhibition is undecided."),
}
"""For each kind of event, its rule and then its wordings."""

NOISY = {
    "hit": rulings.Event.HIT,
    "bump": rulings.Event.RAM,
    "bumper": rulings.Event.CRASH,
    "trap": rulings.Event.EXPLOSION,
    "blown": rulings.Event.EXPLOSION,
}
HEADLINES = ("flipped", "bay", "out", "trashed", "defunct", "sudden death")
"""The brief voice says these too."""
MOVES = ("forward", "back", "bypass", "lunge", "slide", "towed")


def short(name: str) -> str:
    spec = SPECS[name]
    return spec.short or name if spec.kind == "system" else spec.kind.capitalize()


def _margin(bout: Bout, event: Event) -> str:
    if event.kind.startswith("shove"):
        return f"Strength {event.thing}."
    if event.kind in ("domination", "sudden death"):
        return f"Tally: {', '.join(f'{bot.name} {bot.tally}' for bot in bout.rivals)}."
    if event.kind == "tie-break":
        return f"Average condition: {', '.join(f'{bot.name} {bot.average:.1f}' for bot in bout.rivals)}."
    return SPECS[event.thing].effect if event.thing in SPECS else ""


def _said(bout: Bout, event: Event) -> Ruling:
    rule, *wordings = LINES["stalls" if (event.kind, event.number) == ("shove", 0) else event.kind]
    if event.kind in MOVES and not bout.inside(event.number):
        wordings = ["{bot} goes over the end of the row."]
    text = wordings[(bout.round + event.seat) % len(wordings)].format(
        bot=bout.seated(event.seat).name,
        other="" if event.other is None else bout.seated(event.other).name,
        n=event.number,
        spaces=counted(event.number, "space"),
        times=f" {event.number} times" if event.number > 1 else "",
        letter=ascii_uppercase[event.number % 26],
        thing=event.thing,
    )
    spoken = text if event.kind in HEADLINES else ""
    return Ruling(text=text, why=why(rule, _margin(bout, event)), event=NOISY.get(event.kind), spoken=spoken)


def _losses(bout: Bout, events: list[Event]) -> Iterator[Ruling]:
    for bot in bout.everyone:
        lost = Counter[str]()
        for event in (event for event in events if event.seat == bot.seat):
            lost[short(event.thing) + (" shock" if event.kind == "shock" else "")] += event.number
        if lost:
            figures = ", ".join(f"{part} \N{MINUS SIGN}{points}" for part, points in lost.items())
            now = ", ".join(f"{short(part.name)} {part.now}" for part in bot.parts)
            yield Ruling(text=f"{bot.name}: {figures}.", why=why("damage", f"Now: {now}."))


def commentary(bout: Bout) -> Iterator[Ruling]:
    """What was done, then the damage summed for each bot, then what came of it."""
    if blown := [str(event.number) for event in bout.events if event.kind == "blast"]:
        yield Ruling(text=f"Detonations on {', '.join(blown)}!", why=why("sudden"))
    outcomes = ("dead", "trashed", "defunct", "removed", "sudden death", bout.how)
    spoken = [event for event in bout.events if event.kind in LINES]
    yield from (_said(bout, event) for event in spoken if event.kind not in outcomes)
    yield from _losses(bout, [event for event in bout.events if event.kind in ("harm", "shock")])
    yield from (_said(bout, event) for event in spoken if event.kind in outcomes)
