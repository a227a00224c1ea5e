"""One turn of a bout, and how a bout ends."""

from companion.games.blogbots import harm, moving, systems
from companion.games.blogbots.bout import MIDDLE, Bot, Bout, Event, How
from companion.games.blogbots.script import Clock, Line, Sight, Test, line_of

TRAP_POINTS, BLAST_POINTS, DOMINATION_LEAD = 5, 50, 10
LONGEST_SUDDEN_DEATH = 200
"""Two scripts could dodge detonations that come in a fixed order for ever."""
TRAPS = {"flip": harm.flip, "flame": harm.scorch, "explosion": harm.loosen, "shock": harm.scramble}


def play_turn(bout: Bout) -> None:
    bot, bout.events = bout.bots[bout.up], []
    bout.turn += 1
    if bout.sudden_death:
        _detonate(bout)
    _recover(bout, bot)
    if plight := bot.plight:
        bout.tell("idle", bot, thing=plight)
    else:
        _run_script(bout, bot)
    if bot.scrambled > 0:
        _unscramble(bout, bot)
    if bot.space in bout.traps and not (bot.lane or bot.live("Wide Axle")):
        _spring_trap(bout, bot)
    for other in list(bout.bots):
        _take_stock(bout, other)
    _check_for_the_end(bout)
    if not bout.how:
        _pass_on(bout)


def fight(bout: Bout) -> Bout:
    while not bout.how:
        play_turn(bout)
    return bout


def _blown(bout: Bout) -> list[int]:
    late, spaces = bout.turn - bout.house.turn_limit, range(1, bout.last + 1)
    if bout.house.detonation == "random":
        return [n for n in spaces if 100 * bout.chance.random() < (abs(n - MIDDLE) + 1 + late) * late]
    inward = [bout.last - n // 2 if n % 2 else 1 + n // 2 for n in range(bout.last)]
    return inward[:late] if bout.house.detonation == "creeping" else [inward[(late - 1) % bout.last]]


def _detonate(bout: Bout) -> None:
    blown = _blown(bout)
    bout.events += [Event("blast", number=space) for space in blown]
    for bot in bout.bots:
        if bot.space in blown:
            bout.tell("blown", bot)
            harm.hurt(bout, bot, bot.chassis, BLAST_POINTS)


def _recover(bout: Bout, bot: Bot) -> None:
    bot.evading = bot.blocking = False
    if bot.flipped and bot.live("Inverter Driver"):
        harm.right(bout, bot, "Inverter Driver")
    elif bot.flipped and bout.house.flip_recovery == "on":
        bot.flipped -= 1
        if not bot.flipped:
            harm.right(bout, bot)


def _holds(bout: Bout, bot: Bot, test: Test) -> bool:
    if isinstance(test, Clock):
        return test.first <= (bout.turn if test.unit == "turn" else bout.round) <= test.last
    if isinstance(test, Sight):
        for other in bout.bots:
            near = 0 < (other.space - bot.space) * bot.facing * test.way <= test.spaces
            if near and test.what != ("rival" if other.house else "house"):
                return test.what != "empty"
        return test.what == "empty"
    subject = systems.opponents(bout, bot)[: test.rank][-1] if test.rank else bot
    return subject.has(test.thing) == test.wanted


def _possible(bout: Bout, bot: Bot, line: Line) -> bool:
    if line.system:
        return systems.usable(bout, bot, line.system, line.rank)
    return not bot.flipped or line.verb in ("turn", "block")


def _run_script(bout: Bout, bot: Bot) -> None:
    for number in bot.order:
        line = line_of(bot.script[number])
        tests = line.tests
        if _holds(bout, bot, tests[0]) and _holds(bout, bot, tests[-1]) and _possible(bout, bot, line):
            bot.fired[number] += 1
            twice = line.starred and bot.live("Gold-Plated Connectors")
            _react(bout, bot, line)
            if twice and _possible(bout, bot, line) and bot.plight != "Trashed":
                _react(bout, bot, line)
            return
    bout.tell("helpless" if bot.flipped else "waits", bot)


def _react(bout: Bout, bot: Bot, line: Line) -> None:
    match line.verb:
        case "move":
            moving.move(bout, bot, line.steps)
        case "bypass":
            moving.bypass(bout, bot, line.steps)
        case "use":
            systems.use(bout, bot, line.system, line.rank)
        case verb:
            bot.facing = -bot.facing if verb == "turn" else bot.facing
            bot.evading, bot.blocking = verb == "evade", verb == "block"
            bout.tell(verb, bot)
    moving.settle(bout, bot)


def _unscramble(bout: Bout, bot: Bot) -> None:
    bot.scrambled -= 1
    if not bot.scrambled:
        bot.order.sort()
        bout.tell("unscrambled", bot)


def _spring_trap(bout: Bout, bot: Bot) -> None:
    bout.tell("trap", bot, thing=bout.traps[bot.space])
    harm.hurt(bout, bot, bot.chassis, TRAP_POINTS)
    harm.hurt(bout, bot, bot.engine, TRAP_POINTS)
    TRAPS[bout.traps[bot.space]](bout, bot)


def _take_stock(bout: Bout, bot: Bot) -> None:
    out = not bout.inside(bot.space)
    if out:
        bout.tell("out", bot)
        harm.scratch(bout, bot)
    plight = bot.plight
    if plight and plight != bot.announced:
        bout.tell(plight.lower(), bot, thing=f"a load of {bot.load} on {bot.power} power")
    bot.announced = plight
    if bot.house and (out or (plight and bout.house.house_wreck == "removed")):
        bout.up -= bout.bots.index(bot) <= bout.up
        bout.bots.remove(bot)
        bout.wreck = bot
        bout.tell("removed", bot)
        if not out and all(space != bot.space for space, _ in bout.bays):
            bout.bays.append((bot.space, 1))


def _end(bout: Bout, how: How, winner: Bot | None) -> None:
    bout.how, bout.winner = how, winner.seat if winner else None
    bout.tell(how, winner or bout.bots[0])


def _check_for_the_end(bout: Bout) -> None:
    one, other = rivals = bout.rivals
    standing = [bot for bot in rivals if bout.inside(bot.space) and bot.announced != "Trashed"]
    late = bout.turn - bout.house.turn_limit
    if len(standing) == 1:
        _end(bout, "tko", standing[0])
    elif not standing or late >= LONGEST_SUDDEN_DEATH:
        best = max(one.average, other.average)
        _end(bout, "tie-break", bout.chance.choice([bot for bot in rivals if bot.average == best]))
    elif late == 0 and bout.exhibition:
        _end(bout, "draw", None)
    elif late == 0 and abs(one.tally - other.tally) >= DOMINATION_LEAD:
        _end(bout, "domination", one if one.tally > other.tally else other)
    elif late == 0:
        bout.tell("sudden death", one)


def _pass_on(bout: Bout) -> None:
    bout.up += 1
    if bout.up == len(bout.bots):
        bout.up, bout.round = 0, bout.round + 1
