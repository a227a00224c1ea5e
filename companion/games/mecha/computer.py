"""The computer players. Each goes on errands, pursues a scenario's goal, and otherwise hunts."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from companion.core.asks import Answer, Ask, Choose
from companion.core.dice import Luck
from companion.core.goals import GoalKind
from companion.core.hexes.asks import SUGGESTED, LayCards, PickHex, Walk
from companion.core.hexes.cells import Hex
from companion.games.mecha import errands, hunting, tactics, trading
from companion.games.mecha.appraisal import counts_of, worth
from companion.games.mecha.city import ON_FOOT
from companion.games.mecha.gait import Move
from companion.games.mecha.objectives import foe_of, money_short, must_last, must_ride, threat_to, zone_of
from companion.games.mecha.scientists import paths
from companion.games.mecha.state import Bot, State

GUARD = "pursue+target+target"
"""With no enemy sensed, a bot with these cards stays where it was parked."""
FETCH = "shoot+hold+hold"
LONG_WALK = 24


class Trip(Enum):
    """A scientist's walk to an errand. After a quick one they are back in the seat within the turn."""

    QUICK = auto()
    LONG = auto()


@dataclass(frozen=True)
class Player:
    """One strength of computer player."""

    errand_hexes: int
    """How far it will go to improve a bot that can already fight."""
    is_sharp: bool = False
    """It always drives, looks a reply ahead, weighs each loss, and keeps its scientist out of reach."""
    slips: float = 0.0
    """How often it leaves a close fight to its program, or gives up a part without thought."""

    def answer(self, state: State, ask: Ask, luck: Luck) -> Answer:
        bot = state.bots[ask.seat]
        if isinstance(ask, LayCards):
            return Answer(option=self._cards(state, bot) or hunting.cards(state, bot, luck))
        if isinstance(ask, PickHex):
            return Answer(hexes=(self._counter(state, bot, luck),))
        if isinstance(ask, Walk) and ask.suggested:
            return Answer(option=SUGGESTED)
        if isinstance(ask, Walk) and ask.faces:
            move = self._drive(state, bot, luck)
            stays = (move.end, move.facing) == (bot.at, bot.facing)
            return Answer(option="stay") if stays else Answer(hexes=(move.end,), facing=move.facing)
        assert isinstance(ask, Walk | Choose)
        if ask.key.startswith("scientist"):
            return self._scientist(state, bot, ask, luck)
        return Answer(option=self._choice(state, bot, ask, luck))

    def _errand(self, state: State, bot: Bot) -> Hex | None:
        return errands.errand(state, bot, self.errand_hexes, not self.slips)

    def _post(self, state: State, bot: Bot) -> Hex | None:
        """Where a bot that nobody is riding should be sent, if not after the enemy."""
        scientist = bot.scientist
        if (
            bot.chassis.left("seat")
            and must_ride(state, bot)
            and scientist.at.distance(bot.at) > scientist.speed
        ):
            way = paths(state, bot, scientist.at, LONG_WALK).get(bot.at, (0, (scientist.at,)))[1]
            return way[len(way) * scientist.speed // (scientist.speed + bot.chassis.working("speed") + 2)]
        if bot.chassis.left("seat"):
            return None
        return self._errand(state, bot) or min(zone_of(state, bot), key=bot.at.distance, default=None)

    def _counter(self, state: State, bot: Bot, luck: Luck) -> Hex:
        post = self._post(state, bot)
        if post and bot.chassis.left("seat"):
            return luck.choice(sorted(paths(state, bot, post, 1)))  # So that a hunter cannot lie in wait.
        return post or hunting.meeting_place(state, bot, luck)

    def _cards(self, state: State, bot: Bot) -> str | None:
        """The cards that its errand or goal calls for. With none, it lays them to hunt."""
        if self._post(state, bot):
            return FETCH
        if must_last(state, bot):
            return "flee+home+home"
        drives = self.is_sharp or zone_of(state, bot) or self._errand(state, bot)
        return GUARD if drives and bot.chassis.left("seat") else None

    def _needs_new_cards(self, state: State, bot: Bot) -> bool:
        program = bot.program
        if program is None or not (cards := self._cards(state, bot)):
            return hunting.stale(state, bot)
        laid = f"{program.attack}+{program.active.order}+{program.passive.order}"
        return laid != cards or program.passive.goal != self._post(state, bot)

    def _scientist(self, state: State, bot: Bot, ask: Walk | Choose, luck: Luck) -> Answer:
        offered = {option.key for option in ask.options}
        scientist = bot.scientist
        points = scientist.speed - scientist.spent
        errand = self._errand(state, bot)
        must_fit = errands.has_parts_to_fit(state, bot)
        has_plans = bool(self.is_sharp or errand or must_fit or zone_of(state, bot) or must_last(state, bot))
        trip = errand and self._trip(state, bot, errand, points)
        has_deal = "parts" in offered and errands.deal_for(state, bot, trading.deals(state, bot, points))
        is_exposed = tactics.danger(state, bot, scientist.at) > 0
        leaves_it_alone = trip is Trip.LONG or (not trip and not scientist.seated and self._cards(state, bot))
        drives = not trip and (
            (scientist.seated and has_plans) or (hunting.should_drive(state, bot) and not self._slips(luck))
        )
        is_off = not (trip or has_deal) and scientist.at != bot.at and bot.chassis.left("seat") and has_plans
        if is_off and isinstance(ask, Walk) and bot.at in paths(state, bot, scientist.at, points - 1):
            return _step_to(bot, bot.at)  # With a point left for the seat, it can still drive this round.
        wishes = {
            "mount": not trip and (is_exposed or not has_deal or points <= state.house.fit_cost),
            "parts": has_deal,
            "program": (leaves_it_alone or not (trip or drives)) and self._needs_new_cards(state, bot),
            "leave": trip,
            "control": drives,
        }
        if wish := next((key for key, is_wished in wishes.items() if is_wished and key in offered), None):
            return Answer(option=wish)
        if not isinstance(ask, Walk):
            return Answer(option="stay")
        if errand and trip:
            return self._walk(state, bot, ask, errand)
        if (has_plans and bot.chassis.left("seat")) or must_fit:
            post = bot.program.passive.goal if bot.program and must_ride(state, bot) else None
            is_coming = post and bot.at.distance(post) > 1 and bot.at not in ask.reachable
            return self._walk(state, bot, ask, post if post and is_coming else bot.at)
        return _step_to(bot, hunting.shelter(state, bot, ask))

    def _trip(self, state: State, bot: Bot, errand: Hex, points: int) -> Trip | None:
        """How the scientist would walk the rest of the way, or None if they should ride nearer first."""
        scientist = bot.scientist
        way = paths(state, bot, errand, LONG_WALK)
        if scientist.at == errand or scientist.at not in way:
            return None
        rough = ON_FOOT.get(state.board.terrain(errand), 1) - ON_FOOT.get(
            state.board.terrain(scientist.at), 1
        )
        back = way[scientist.at][0]
        there = back + rough + scientist.seated
        is_with_it = scientist.at == bot.at
        if not bot.chassis.left("seat"):
            return Trip.LONG if not self._is_risky(state, bot, errand) else None
        if is_with_it and there + back + 1 <= points:
            return Trip.QUICK
        if self._is_risky(state, bot, errand):
            return None
        if not bot.chassis.working("speed"):
            return Trip.LONG
        if there > points or (is_with_it and tactics.arrivals(state, bot, _door(state, bot, errand))):
            return None
        return Trip.LONG

    def _is_risky(self, state: State, bot: Bot, cell: Hex) -> bool:
        """A bot that can do no harm has little to lose."""
        return tactics.danger(state, bot, cell) > 0 and not errands.is_harmless(state, bot)

    def _walk(self, state: State, bot: Bot, ask: Walk, goal: Hex) -> Answer:
        way = paths(state, bot, goal, LONG_WALK)
        caution = 0.6 if self.is_sharp else 0

        def cost(cell: Hex) -> float:
            steps = way[cell][0] if cell in way else LONG_WALK + cell.distance(goal)
            return steps + caution * tactics.danger(state, bot, cell) if steps else 0

        return _step_to(bot, min(ask.reachable, key=cost))

    def _slips(self, luck: Luck) -> bool:
        return self.slips > 0 and luck.random() < self.slips

    def _drive(self, state: State, bot: Bot, luck: Luck) -> Move:
        foe = foe_of(state, bot)
        if not bot.scientist.seated:
            return hunting.drive(state, bot, luck, is_wary=not self.slips)
        is_losing = money_short(state, bot) and not money_short(state, foe)
        if is_losing and self.is_sharp and (shots := hunting.shots_for(state, bot, tethered=False)):
            return luck.choice(shots)
        if errand := self._errand(state, bot):
            return tactics.towards(state, bot, _door(state, bot, errand), luck)
        if zone := zone_of(state, bot):
            holds = state.mission and state.mission.kind is GoalKind.HOLD and bot.at in zone
            if holds and self.is_sharp:
                return tactics.best_exchange(state, bot, foe, luck, zone)
            return tactics.towards(state, bot, zone, luck)
        if must_last(state, bot):
            return tactics.away(state, bot, foe)
        if self.is_sharp:
            return tactics.best_exchange(state, bot, foe, luck)
        return hunting.drive(state, bot, luck, is_wary=not self.slips)

    def _choice(self, state: State, bot: Bot, ask: Walk | Choose, luck: Luck) -> str:
        legal = [option.key for option in ask.options if option.legal]
        topic = ask.key.split()[0]
        if topic in ("shop", "parts"):
            offered = [option.value for option in ask.options if isinstance(option.value, trading.Deal)]
            deal = errands.deal_for(state, bot, offered)
            return deal.key if deal else legal[0]
        if topic == "damage" and self._slips(luck):
            return luck.choice(legal)
        if topic in ("damage", "lab") and (self.is_sharp or zone_of(state, bot)):
            counts = counts_of(bot.chassis)
            threat = threat_to(state, bot)
            sign = 1 if topic == "lab" else -1
            return max(legal, key=lambda kind: worth(counts + Counter({kind: sign}), threat))
        targets = sorted(
            legal, key=lambda key: (not key.startswith("scientist"), key != f"bot{foe_of(state, bot).seat}")
        )
        return targets[0]


def _door(state: State, bot: Bot, errand: Hex) -> list[Hex]:
    """Where a bot may park for its scientist to run an errand."""
    return list(paths(state, bot, errand, 1))


def _step_to(bot: Bot, cell: Hex) -> Answer:
    return Answer(option="stay") if cell == bot.scientist.at else Answer(hexes=(cell,))


BEGINNER = Player(errand_hexes=1, slips=0.5)
PLAIN = Player(errand_hexes=4)
EXPERT = Player(errand_hexes=10, is_sharp=True)
