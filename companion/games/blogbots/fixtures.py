"""Announcing a bout, and locking in for it."""

from companion.core.dice import Luck
from companion.core.rulings import Refused
from companion.games.blogbots.arena import Arena, Entrant, draw_arena
from companion.games.blogbots.league import Fixture, League, Operator

FORFEIT_S = 48 * 3600


def weights(league: League) -> dict[str, int]:
    """Each eligible Operator's share of the draw."""
    ready = [each for each in league.operators if each.readiness == "Ready"]
    rested = [
        each
        for each in ready
        if any(other.bouts >= each.bouts for other in league.operators if other is not each)
    ]
    eligible = rested if len(rested) > 1 else ready
    return {each.name: max(other.bouts for other in eligible) - each.bouts + 1 for each in eligible}


def draw_pairing(league: League, luck: Luck) -> None:
    hat = [name for name, weight in weights(league).items() for _ in range(weight)]
    if len(set(hat)) < 2:
        raise Refused("A pairing takes two Operators who are Ready.")
    first = luck.choice(hat)
    _announce(league, (first, luck.choice([name for name in hat if name != first])), luck, draw_arena(luck))


def arrange_exhibition(league: League, names: tuple[str, str], luck: Luck) -> None:
    if league.house.exhibitions == "off":
        raise Refused("This league's rules have no exhibitions.")
    if len({name for name in names if league.operator(name).readiness == "Ready"}) < 2:
        raise Refused("An exhibition takes two Operators who are Ready.")
    _announce(league, names, luck, Arena(), exhibition=True)


def _announce(
    league: League, names: tuple[str, str], luck: Luck, arena: Arena, exhibition: bool = False
) -> None:
    if league.fixture:
        raise Refused("A bout has been announced already.")
    seed = int(luck.random() * 2**53)
    league.fixture = Fixture(operators=names, arena=arena, seed=seed, exhibition=exhibition)
    for operator in league.paired:
        operator.readiness = "Set" if operator.computer else "Staging"


def _unfought(league: League) -> Fixture:
    if league.fixture is None or league.fixture.game_id is not None:
        raise Refused("The bout has begun." if league.fixture else "No bout has been announced.")
    return league.fixture


def set_arena(league: League, arena: Arena) -> None:
    """Those who locked in for another arena may think again."""
    fixture = _unfought(league)
    if fixture.exhibition:
        raise Refused("An exhibition is fought in a plain arena.")
    if arena != fixture.arena:
        fixture.arena, fixture.set_at_s = arena, None
        for operator in league.paired:
            operator.readiness = "Set" if operator.computer else "Staging"


def lock_in(league: League, name: str, now_s: float) -> None:
    fixture, operator = _unfought(league), league.operator(name)
    if operator.readiness != "Staging":
        raise Refused(f"{name} is not Staging.")
    operator.readiness, fixture.set_at_s = "Set", now_s


def laggard(league: League) -> Operator | None:
    """One who is still Staging against a rival who is Set."""
    staging = [operator for operator in league.paired if operator.readiness == "Staging"]
    return staging[0] if len(staging) == 1 else None


def overdue(league: League, now_s: float) -> bool:
    since_s = league.fixture.set_at_s if league.fixture else None
    return bool(laggard(league) and since_s is not None and now_s - since_s >= FORFEIT_S)


def call_off(league: League) -> None:
    _unfought(league)
    for operator in league.paired:
        operator.readiness = "Ready"
    league.fixture = None


def entrants(league: League) -> tuple[Entrant, ...]:
    """Bots of one name go by their Operators'."""
    if [operator.readiness for operator in league.paired] != ["Set", "Set"]:
        raise Refused("A bout begins when both Operators have locked in.")
    alike = len({operator.bot for operator in league.paired}) == 1
    return tuple(
        Entrant(name=each.name if alike else each.bot, machine=each.machine, script=each.script)
        for each in league.paired
    )
