"""What a bout and a week do to a league."""

from collections.abc import Iterator

from companion.core.rulings import Refused
from companion.games.blogbots.bout import Bot
from companion.games.blogbots.data import money
from companion.games.blogbots.fixtures import laggard
from companion.games.blogbots.league import League, Operator, Outcome
from companion.games.blogbots.machine import Machine
from companion.games.blogbots.state import State, result, verdict
from companion.games.blogbots.workshop import Workshop

PURSE, OLD_PURSE, SPONSORED_BONUS, INCOME = 1_500, 2_000, 400, 3_000
EXHIBITION_PRIZE, EXHIBITION_FINE = 4_000, 1_000
ELO_K, ELO_BAR, ELO_BAR_DROP = 40, 1100, 10


def settle(league: League, state: State) -> None:
    """Applies a finished bout, and clears its fixture in the same change."""
    ended, bots = result(state), state.bout.everyone[:2]
    assert ended
    for operator, bot in zip(league.paired, bots, strict=True):
        parts = zip(operator.machine.parts, bot.parts, strict=True)
        operator.machine = Machine.of([part.at(fought.condition) for part, fought in parts])
    _close(league, verdict(state)[1], f"{ended.text} on turn {state.bout.turn}", bots)


def forfeit(league: League) -> None:
    if (late := laggard(league)) is None:
        raise Refused("Only an Operator who keeps a locked-in rival waiting can forfeit.")
    winner = 1 - league.paired.index(late)
    _close(league, winner, f"{league.paired[winner].bot} wins by forfeit", [])


def _close(league: League, winner: int | None, text: str, bots: list[Bot]) -> None:
    fixture, pair = league.fixture, league.paired
    assert fixture
    details = []
    for seat, (me, rival) in enumerate((pair, pair[::-1])):
        won = seat == winner
        if fixture.exhibition:
            prize = max(EXHIBITION_PRIZE - max(me.machine.value - rival.machine.value, 0), 0)
            due = -EXHIBITION_FINE if winner is None else prize * won
        else:
            due = OLD_PURSE * won if league.house.old_money == "on" else PURSE
            me.bouts, me.wins, me.streak = me.bouts + 1, me.wins + won, (me.streak + 1) * won
        due += SPONSORED_BONUS * (me.machine.chassis.mod == "Sponsored")
        gain = me.earn(due)
        capped = ", which reaches the cap" * (gain < due)
        paid = f"{'pays' if due < 0 else 'is paid'} {money(abs(gain))}{capped}"
        details.append(f"{me.name} {'is at the cap, so gains nothing' if capped and not gain else paid}.")
        if bots and league.house.viewership != "off" and not fixture.exhibition:
            me.viewers += (drawn := viewers(me, rival, won, bots[seat].damaged))
            details[-1] += f" Viewership {drawn}."
        me.readiness, me.tuned = "Workshop", False
    if winner is not None and not fixture.exhibition:
        details += _honours(league, pair[winner], pair[1 - winner])
    league.outcomes.append(
        Outcome(week=league.week, game_id=fixture.game_id, text=text, details=tuple(details))
    )
    league.fixture = None
    run_computers(league)


def viewers(me: Operator, rival: Operator, won: bool, damaged: bool) -> int:
    """For a bout that `me.streak` already counts."""
    mine, theirs = me.machine.value, rival.machine.value
    count = 1 + 2 * won + (me.streak >= 3) + (0 if damaged else 3 if won else -1) + (mine > theirs)
    count *= 2 if 4 * mine < 3 * theirs else 1
    return max(count - 3 * (me.machine.chassis.mod == "Sponsored"), 0)


def _honours(league: League, winner: Operator, loser: Operator) -> Iterator[str]:
    if league.house.elo == "on":
        gain = round(ELO_K / (1 + 10 ** ((winner.elo - loser.elo) / 400)), 1)
        winner.elo, loser.elo = round(winner.elo + gain, 1), round(loser.elo - gain, 1)
        yield f"{winner.name} takes {gain} Elo from {loser.name}."
    if winner.machine.has("LED Banner"):
        names = tuple(dict.fromkeys([*winner.banner, loser.name]))
        parts = [
            p.model_copy(update={"names": names}) if p.name == "LED Banner" else p
            for p in winner.machine.parts
        ]
        winner.machine = Machine.of(parts)
        yield f"{winner.name}'s LED Banner has {len(names)} of the {league.quorum} names that it needs."
        if len(names) >= league.quorum:
            yield from _crown(league, winner)
    yield from _crown_by_elo(league)


def _crown(league: League, operator: Operator) -> Iterator[str]:
    if not league.champion:
        league.champion = operator.name
        yield f"{operator.name} wins the league!"


def elo_bar(league: League) -> int:
    return ELO_BAR - ELO_BAR_DROP * (league.week - 1)


def _crown_by_elo(league: League) -> Iterator[str]:
    best = max((operator.elo for operator in league.operators), default=0)
    leaders = [operator for operator in league.operators if operator.elo == best]
    if league.house.elo == "on" and len(leaders) == 1 < len(league.operators) and best > elo_bar(league):
        yield from _crown(league, leaders[0])


def income(league: League, operator: Operator) -> int:
    if league.house.viewership != "as income":
        return INCOME
    return 100 * operator.viewers if operator.viewers <= 40 else 2_000


def end_week(league: League) -> None:
    paid = [f"{each.name} is paid {money(each.earn(income(league, each)))}." for each in league.operators]
    week, league.week = league.week, league.week + 1
    details = (*paid, *_crown_by_elo(league))
    league.outcomes.append(Outcome(week=week, game_id=None, text=f"Week {week} ends", details=details))
    run_computers(league)


def run_computers(league: League) -> None:
    for operator in league.operators:
        if operator.computer and operator.readiness == "Workshop":
            Workshop(league, operator.name).mend_by_itself()
