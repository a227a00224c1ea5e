"""The league's front page: the standings, and what happens next."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from random import Random

from calibration.print.standard_kit import COLOURS
from companion.core.designs import Figures
from companion.core.names import tidy_name
from companion.core.rulings import Refused
from companion.core.scenarios import Strength
from companion.games.blogbots import fixtures, rewards
from companion.games.blogbots.data import HOUSE_RULES, money
from companion.games.blogbots.league import League, Operator, Readiness
from companion.games.blogbots.strengths import bots_for
from companion.games.blogbots.workshop import Workshop
from companion.play.blogbots.open_league import Change, OpenLeague, colour_of
from companion.play.menu_item import MenuItem
from companion.play.userdata.players import PlayerList
from companion.store.naming import same_name

STRENGTHS = {
    Strength.BEGINNER: "A ready-made bot that walks straight at you",
    Strength.EXPERT: "A better bot on the same money, and a patient script",
}


@dataclass(frozen=True)
class Standing:
    """One Operator's row in the standings."""

    name: str
    title: str
    detail: str
    colour: str
    readiness: Readiness


def standing(league: League, me: Operator) -> Standing:
    house = league.house
    figures = (
        f"Won {me.wins} of {me.bouts}",
        money(me.money),
        f"banner {len(me.banner)}/{league.quorum}" if me.machine.system("LED Banner") else "",
        f"Elo {me.elo:.0f}" if house.elo == "on" else "",
    )
    notes = (
        me.bot if me.bot != me.name else "",
        (f"{me.strength or ''} computer".strip() if me.computer else ""),
        "champion" if me.name == league.champion else "",
        f"{me.viewers} viewers" if house.viewership != "off" else "",
    )
    title = ", ".join(filter(None, (me.name, *notes)))
    return Standing(me.name, title, ", ".join(filter(None, figures)), colour_of(me), me.readiness)


class LeagueFrontPage:
    """What the front page shows of an open league, and the choices that it offers."""

    def __init__(self, open_league: OpenLeague, luck: Random, clock: Callable[[], float] = time.time) -> None:
        self.open_league = open_league
        self._luck = luck
        self._clock = clock

    def _choice(self, label: str, change: Change, detail: str = "") -> MenuItem:
        return MenuItem(label, partial(self.open_league.change, change), detail)

    @property
    def standings(self) -> list[Standing]:
        return [standing(self.open_league.league, operator) for operator in self.open_league.league.standings]

    @property
    def absent_players(self) -> list[str]:
        """The table's named players who are not yet in the league."""
        names = [operator.name for operator in self.open_league.league.operators]
        everyone = (player.name for player in PlayerList(self.open_league.store).everyone)
        return [name for name in everyone if not any(same_name(name, each) for each in names)]

    def join(self, typed: str) -> None:
        """Adds one of the table's players, with their colour if it is free. A new name makes a new player."""
        name = self.open_league.league.model_copy(deep=True).join(typed).name  # It may refuse.
        players = PlayerList(self.open_league.store)
        player = next((each for each in players.everyone if same_name(each.name, name)), None) or players.add(
            name
        )
        colours = list(COLOURS.values())
        colour = colours.index(player.colour) if player.colour in colours else None
        self.open_league.change(lambda league: league.join(player.name, colour=colour))

    def join_as_guest(self, typed: str) -> None:
        self.open_league.change(lambda league: setattr(league.join(typed), "guest", True))

    @property
    def computers(self) -> list[MenuItem]:
        return [
            MenuItem(strength.capitalize(), partial(self.add_computer, strength), note)
            for strength, note in STRENGTHS.items()
        ]

    def add_computer(self, strength: Strength) -> None:
        """Adds a computer Operator, with a bot that it can afford and nobody is named after."""

        def add(league: League) -> None:
            taken = {operator.name.casefold() for operator in league.operators}
            bots = bots_for(strength)
            for bot in self._luck.sample(bots, len(bots)):
                if bot.name.casefold() not in taken:
                    operator = league.join(bot.name, computer=True)
                    operator.strength = strength
                    with suppress(Refused):
                        Workshop(league, operator.name).build(bot)
                        rewards.run_computers(league)
                        return
                    league.leave(operator.name)
            raise Refused(f"There is no bot left that another {strength.capitalize()} can afford.")

        self.open_league.change(add)

    def rename(self, typed: str) -> None:
        self.open_league.replace(self.open_league.league.model_copy(update={"name": tidy_name(typed)}))

    def set_rules(self, figures: Figures) -> None:
        if self.open_league.league.fixture:
            raise Refused("The rules stand until the announced bout is over.")
        standard = HOUSE_RULES.figures()
        changed = {key: value for key, value in figures.items() if value != standard[key]}
        self.open_league.replace(self.open_league.league.model_copy(update={"rules": changed}))

    def advance(self, name: str) -> MenuItem | None:
        """The one step that an Operator's readiness can take."""
        return {
            "Workshop": self._choice("Ready", lambda league: Workshop(league, name).get_ready()),
            "Ready": self._choice("To the Workshop", lambda league: Workshop(league, name).stand_down()),
            "Staging": self._choice("Lock in", lambda league: fixtures.lock_in(league, name, self._clock())),
        }.get(self.open_league.league.operator(name).readiness)

    @property
    def news(self) -> tuple[str, list[str]]:
        """A headline, and the lines under it."""
        league = self.open_league.league
        if league.fixture:
            lines = ["An exhibition"] if league.fixture.exhibition else list(league.fixture.arena.features)
            late = fixtures.laggard(league)
            if late and fixtures.overdue(league, self._clock()):
                lines.append(f"{late.name}'s 48 hours are up.")
            return " v ".join(league.fixture.operators), lines
        if len(league.operators) < 2:
            return "A new league", [
                "Each Operator builds a bot and writes its secret script. The umpire draws the bouts, "
                "calls them, and keeps the league from one evening to the next."
            ]
        if league.outcomes:
            return league.outcomes[-1].text, list(league.outcomes[-1].details)
        return "To the workshops", ["Tap an Operator to build a bot. A pairing takes two who are Ready."]

    @property
    def waiting_for(self) -> str | None:
        """The person who must act before a bout can be drawn or begun."""
        league = self.open_league.league
        if not league.fixture and len(fixtures.weights(league)) > 1:
            return None
        wanted = "Staging" if league.fixture else "Workshop"
        people = (each for each in league.operators if not each.computer)
        return next((each.name for each in people if each.readiness == wanted), None)

    @property
    def pairing(self) -> MenuItem:
        return self._choice("Draw a pairing", lambda league: fixtures.draw_pairing(league, self._luck))

    @property
    def week_end(self) -> MenuItem:
        return self._choice(f"End week {self.open_league.league.week}", rewards.end_week)

    @property
    def exhibitions(self) -> list[MenuItem]:
        league = self.open_league.league
        ready = [each.name for each in league.operators if each.readiness == "Ready"]
        return [
            self._choice(" v ".join(pair), partial(fixtures.arrange_exhibition, names=pair, luck=self._luck))
            for pair in combinations(ready, 2)
            if league.house.exhibitions == "on" and not league.fixture
        ]

    @property
    def ways_out(self) -> list[MenuItem]:
        """The ways to end an announced bout without fighting it."""
        choices = [self._choice("Call it off", fixtures.call_off, "Both go back to Ready")]
        if late := fixtures.laggard(self.open_league.league):
            choices.append(self._choice(f"{late.name} forfeits", rewards.forfeit, "The table calls time"))
        return choices
