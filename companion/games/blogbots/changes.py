"""What changed for an Operator, in words that give away no script."""

from collections import Counter
from collections.abc import Iterator

from companion.games.blogbots.data import money
from companion.games.blogbots.league import Operator
from companion.games.blogbots.machine import Part


def _labels(parts: list[Part]) -> Counter[str]:
    return Counter(part.label for part in parts)


def _parts(was: Operator, now: Operator) -> Iterator[str]:
    fitted, refitted = _labels(was.machine.parts), _labels(now.machine.parts)
    owned, kept = fitted + _labels(was.spares), refitted + _labels(now.spares)
    bought, gone = kept - owned, owned - kept
    moves = {
        "bought": bought,
        "fitted": refitted - fitted - bought,
        "binned": fitted - refitted - gone,
        "gave up": gone,
    }
    yield from (f"{verb} {', '.join(parts)}" for verb, parts in moves.items() if parts)
    if any(moves.values()):
        return
    before, after = [*was.machine.parts, *was.spares], [*now.machine.parts, *now.spares]
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    if len(changed) == 1:
        yield from (f"{old.label} from {old.condition} to {new.condition}" for old, new in changed)
    elif changed and sum(part.condition for part in before) != sum(part.condition for part in after):
        yield f"mended {len(changed)} parts"
    elif changed:
        yield "put the parts in another order"


def changes(was: Operator, now: Operator) -> str:
    said = [
        *_parts(was, now),
        "changed the script" if was.script != now.script else "",
        "kept a design" if was.designs != now.designs else "",
        f"renamed {was.name}" if was.name != now.name else f"renamed {was.bot}" * (was.bot != now.bot),
        ("took a sponsor" if now.sponsored else "left the sponsor") * (was.sponsored != now.sponsored),
        f"{'spent' if now.money < was.money else 'gained'} {money(abs(now.money - was.money))}"
        * (was.money != now.money),
    ]
    text = "; ".join(filter(None, said)) or "a step that changed nothing"
    return text[0].upper() + text[1:]
