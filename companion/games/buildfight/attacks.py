"""An attack, from paying for it to what it leaves behind. Each part is a step of its own."""

from companion.core.asks import Option, Roll, Step, call, roll
from companion.core.dice import signed
from companion.core.hexes.cells import Hex, lines
from companion.core.rulings import Event, Ruling
from companion.games.buildfight.aiming import in_melee, line_of, skill
from companion.games.buildfight.damage import harm, hurt, shove
from companion.games.buildfight.data import (
    CANNON,
    CLASH_DAMAGE,
    D20,
    FIREBALL_DAMAGE,
    OPEN,
    ORANGE,
    WALLS,
    why,
)
from companion.games.buildfight.ground import defense, journey, sight_line, slide
from companion.games.buildfight.state import Fireball, Item, State, Strike, Task, offer
from companion.games.buildfight.suit import Beam, Remote, Suit

VITAL = 12
FIRST_ITEM_TAG = -100


def declare(state: State, strike: Strike) -> None:
    """Pays for an attack, and queues it."""
    suit, turn, by = state.owner(strike.by), state.turn, state.unit(strike.by)
    if strike.how == "counter":
        suit.debt += strike.gp
    else:
        turn.gp -= strike.gp
    if isinstance(by, Remote):
        by.attacked = True
    elif strike.how != "counter":
        turn.attacks += 1
        turn.used += suit.weapons[strike.weapon].pieces if strike.weapon is not None else []
    if strike.weapon is not None:
        _use(suit, strike, strike.weapon)
    if strike.source is not None:
        turn.objects.append(strike.source)
        if state.board.terrain(strike.source) in (ORANGE, CANNON):
            state.paint(strike.source, OPEN)
    if in_melee(strike) and strike.target is not None and not strike.clash:
        suit.meleed, suit.blade = [*suit.meleed, strike.target], strike.weapon
    state.strike = strike
    state.next(Task(job="clash" if strike.clash else "attack", tag=suit.tag))


def _use(suit: Suit, strike: Strike, index: int) -> None:
    weapon, suit.last_weapon = suit.weapons[index], index
    if suit.beam and suit.beam.weapon == index:
        suit.beam.shots -= 1
        suit.beam = suit.beam if suit.beam.shots else None
        return
    weapon.spent += bool(weapon.uses)
    suit.charge = None if weapon.prepared else suit.charge
    suit.nuked |= weapon.kind == "nuclear"
    if weapon.kind == "giant":
        bearing = strike.start.bearing_deg(strike.end)
        suit.beam = Beam(weapon=index, bearing_deg=bearing, shots=1 + suit.perk("overcharge"))


def attack(state: State, task: Task) -> Step:
    strike, suit = state.strike, state.owner(task.tag)
    assert strike
    target = state.unit(strike.target)
    if not state.unit(strike.by) or (strike.target is not None and not target):
        state.strike = None
        return
    strike.defense = defense(state, target) if target else strike.defense
    name, shapes = target.name if target else strike.end.name, (line_of(state, strike),)
    rule, sums = "attack" if target else "terrain", f"d20 {strike.bonus:+d} must beat {strike.defense}"
    rolled = yield from roll(
        Roll(
            key="attack",
            seat=suit.seat,
            title=f"{suit.name} attacks {name}",
            detail=f"{strike.name}: {sums}",
            why=why(rule, f"Range {strike.start.distance(strike.end)}; {sums}."),
            shapes=shapes,
            dice=D20,
            needs=strike.needs,
        )
    )
    hits, total = rolled.total >= strike.needs, rolled.total + strike.bonus
    reason = why(rule, f"Rolled {rolled}, modifier {signed(strike.bonus)}: {total} against {strike.defense}.")
    options = [Option("hit", True, "It hits", legal=hits), Option("miss", False, "It misses", legal=not hits)]
    strike.hit = yield from call(suit.seat, "hit", f"Does it hit {name}?", options, reason)
    strike.natural = rolled.total
    verb = "hits" if strike.hit else "misses"
    text = f"{suit.name} {verb} {name}: {strike.name}, {total} against {strike.defense}."
    event, result = (Event.HIT, "A hit!") if strike.hit else (Event.MISS, "A miss.")
    yield Ruling(text=text, why=reason, shapes=shapes, event=event, spoken=f"{rolled}. {result}")
    then = [*offer(suit, "rolled"), Task(job="critical", tag=suit.tag)] if target else []
    state.next(*then, Task(job="land", tag=suit.tag), Task(job="after", tag=suit.tag))


def land(state: State, task: Task) -> Step:
    strike, suit = state.strike, state.owner(task.tag)
    assert strike
    if strike.target is None and strike.hit:
        state.next(Task(job="blast", tag=suit.tag, at=strike.end))
    if not (target := state.unit(strike.target)):
        return
    lost, glancing = 0, "glancing" in strike.cards
    if strike.hit or glancing:
        points = strike.damage + strike.slots * ("heavy" in strike.cards) if strike.hit else strike.slots
        points *= 2 if strike.critical == VITAL else 1
        lost, rulings = hurt(
            state, target, points, dr="gap" not in strike.cards, volley=strike.how != "counter"
        )
        yield from rulings
    if strike.hit and isinstance(target, Suit) and target.preparing:
        target.charge = None
        yield Ruling(text=f"The hit spoils {target.name}'s preparation.", why=why("prepare"))
    then = [Task(job="effect", tag=suit.tag)] if 0 < strike.critical < VITAL else []
    then += [*offer(suit, "dealt"), *offer(target, "hurt")] if lost else []
    state.next(*then, *([] if strike.hit else offer(target, "missed")))


def after(state: State, task: Task) -> Step:
    strike, suit = state.strike, state.owner(task.tag)
    assert strike
    target = state.unit(strike.target)
    if target and strike.how != "counter":
        state.next(*offer(target, "attacked"))
    if strike.how == "throw" and strike.weapon is not None:
        yield _drop(state, suit, strike, strike.weapon)
    elif strike.kind == "giant":
        line = _passed(state, strike)
        state.next(*(Task(job="blast", tag=suit.tag, at=c) for c in line if state.board.terrain(c) == ORANGE))
    elif strike.kind == "nuclear":
        yield from _detonate(state, suit, strike)


def _passed(state: State, strike: Strike) -> tuple[Hex, ...]:
    """The hexes on its way, even if the players allowed it without sight."""
    line = sight_line(state, strike.start, strike.end, strike.kind)
    return lines(strike.start, strike.end)[0] if line is None else line


def _drop(state: State, suit: Suit, strike: Strike, index: int) -> Ruling:
    line = _passed(state, strike)
    cell = next((cell for cell in reversed(line) if state.board.terrain(cell) not in WALLS), strike.start)
    weapon = suit.weapons[index]
    state.items.append(
        Item(tag=FIRST_ITEM_TAG - state.thrown, seat=suit.seat, at=cell, weapon=weapon.model_copy())
    )
    state.thrown += 1
    suit.lose(index)
    return Ruling(text=f"The {weapon.name.lower()} lands on {cell.name}.", why=why("throw"))


def _flown(state: State, strike: Strike) -> Hex:
    """Where a warhead that missed comes down."""
    (q0, r0), (q1, r1), full = strike.start, strike.end, {unit.at for unit in state.units}
    times = 130 // strike.start.distance(strike.end) + 1
    last = strike.end
    for cell in lines(last, Hex(q1 + (q1 - q0) * times, r1 + (r1 - r0) * times))[0]:
        if not (letter := state.board.terrain(cell)):
            break
        last = cell
        if letter in WALLS or cell in full:
            break
    return last


def _detonate(state: State, suit: Suit, strike: Strike) -> Step:
    centre = strike.end if strike.hit else _flown(state, strike)
    radius = state.house.fireball_radius
    state.fireballs.append(Fireball(at=centre, round=state.round))
    yield Ruling(
        text=f"The warhead bursts on {centre.name}.",
        why=why("fireball", f"Radius {radius}."),
        event=Event.EXPLOSION,
    )
    struck = [foe for foe in state.enemies(suit) if foe.at == centre and foe.tag != strike.target]
    yield from harm(state, [] if strike.hit else struck[:1], strike.damage)
    caught = [unit for unit in state.units if unit.hex.distance(centre) <= radius]
    yield from harm(state, caught, FIREBALL_DAMAGE, shields=False, dr=False)


def clash(state: State, task: Task) -> Step:
    assert state.strike
    one, other = state.unit(state.strike.by), state.unit(state.strike.target)
    if not (isinstance(one, Suit) and isinstance(other, Suit)):
        return
    totals: list[int] = []
    for suit in (one, other):
        score = skill(suit, True)
        rolled = yield from roll(
            Roll(
                key=f"clash {suit.seat}",
                seat=suit.seat,
                title=f"{suit.name} rolls for the clash",
                detail=f"d20 {score:+d}" + (f" against {totals[0]}" if totals else ""),
                why=why("clash"),
                dice=D20,
                needs=totals[0] + 1 - score if totals else None,
                hope="high",
            )
        )
        totals.append(rolled.total + score)
    loser = None if totals[0] == totals[1] else one if totals[0] < totals[1] else other
    text = f"{loser.name} loses the clash" if loser else "The clash is tied"
    margin = f"{one.name} {totals[0]}, {other.name} {totals[1]}."
    yield Ruling(text=f"{text}, {min(totals)} to {max(totals)}.", why=why("clash", margin))
    state.next(
        *(offer(loser, "clash") if loser else []), Task(job="part", tag=(loser or one).tag, n=bool(loser))
    )


def part(state: State, task: Task) -> Step:
    """The end of a clash, whose loser is the task's if `n` is set."""
    strike = state.strike
    assert strike
    ways = {
        strike.by: strike.end.directions_to(strike.start),
        strike.target: strike.start.directions_to(strike.end),
    }
    for unit in (unit for unit in state.units if unit.tag in ways):
        path, _ = slide(state, unit, ways[unit.tag][0], 1)
        if len(path) > 1:
            spoilt = shove(state, unit, path[-1])
            text = f"{unit.name} is pushed back to {path[-1].name}."
            yield Ruling(text=text, why=why("clash"), journey=journey(state, unit, path))
            yield from spoilt
    if task.n and "bind" not in strike.cards and (loser := state.unit(task.tag)):
        yield from harm(state, [loser], CLASH_DAMAGE, shields=False, dr=False)
