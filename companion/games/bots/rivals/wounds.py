"""What damage is worth to the one who deals it. The unit is roughly a box of armour."""

from itertools import product

import numpy as np

from companion.games.bots.bot import Bot
from companion.games.bots.damage import COMPONENTS, weapons_on
from companion.games.bots.data import SIDES, Side, Weapon
from companion.games.bots.rivals.walls import Array
from companion.games.bots.targets import harm

BOX, CPU_BOX, KILL = 0.3, 1.0, 14.0
THINNESS = 10.0
"""Shared among the boxes between a side and a kill, so that a weak side is the better target."""
WRECK = 1.2
"""For each point that the weapon would have dealt with one hit."""
AIM_KEPT = 0.75
"""Roughly what each level of Accuracy lost leaves of the chance to hit."""
MOST_POINTS = 24
FIRE_POINTS = 7
"""A new fire deals about 11 in the end, but late."""


class Wounds:
    """The worth of any hit on one bot. To a novice, who does not read sheets, every point is alike."""

    def __init__(self, bot: Bot, reads_sheets: bool) -> None:
        self._bot = bot
        self._reads_sheets = reads_sheets
        boxes = [self._boxes(side) for side in SIDES]
        padded = [[0.0, *each, *[0.0] * MOST_POINTS][: MOST_POINTS + 1] for each in boxes]
        self.table: Array = np.cumsum(padded, axis=1)
        """By side, in the order of `SIDES`, and then by points."""
        self._silence = np.array(
            [self._silencing(side, len(each)) for side, each in zip(SIDES, boxes, strict=True)]
        )

    def _boxes(self, side: Side) -> list[float]:
        """The worth of each box that a hit on this side would cross off, in order."""
        bot = self._bot
        boxes = [0.0] * bot.left(side)
        for track in weapons_on(bot, side):
            half = self._loss_of(int(track.removeprefix("weapon"))) / 2
            boxes += [half / bot.left(track)] * bot.left(track)
            boxes[-1] += half
        boxes += [0.0] * sum(map(bot.left, COMPONENTS.get(side, ())))
        boxes += [CPU_BOX] * (bot.left("cpu") - 1) + [CPU_BOX + KILL]
        each = BOX + THINNESS / max(len(boxes), 8)
        return [each + extra if self._reads_sheets else 1.0 for extra in boxes]

    def _silencing(self, side: Side, boxes: int) -> Array:
        """By points, the share of the bot's fire that a hit on this side would stop."""
        bot, points = self._bot, np.arange(MOST_POINTS + 1)
        firing = np.ones(len(points))
        deep = bot.left(side)
        for track in weapons_on(bot, side):
            deep += bot.left(track)
            if int(track.removeprefix("weapon")) in bot.ready_weapons:
                firing -= (points >= deep) / len(bot.ready_weapons)
        if bot.build.gift != "Backup CPU":
            firing *= AIM_KEPT ** np.maximum(points - (boxes - bot.left("cpu")), 0)
        return np.where(points >= boxes, 1, 1 - firing)

    def _loss_of(self, index: int) -> float:
        bot = self._bot
        return WRECK * max(bot.build.weapons[index].points, 3) if index in bot.ready_weapons else 0.0

    def of(self, side: Side, points: int) -> float:
        return float(self.table[list(SIDES).index(side), min(points, MOST_POINTS)])

    def _effect(self, weapon: Weapon, side: Side) -> tuple[int, float]:
        """The plain damage that a hit is as good as, and the worth of whatever else it does."""
        bot = self._bot
        if weapon.kind == "Glue gun":
            return 0, harm(weapon, bot, side)
        if weapon.kind == "Electroshock":
            return 0, 0.7 if any(map(bot.left, COMPONENTS.get(side, ()))) else 2 * CPU_BOX
        return FIRE_POINTS if weapon.kind == "Flamethrower" and side not in bot.fires else weapon.points, 0.0

    def of_volley(self, shots: list[tuple[Weapon, Array]]) -> tuple[Array, Array]:
        """Given each gun's chances: the worth, and the share of return fire stopped. Each side has a row."""
        worth, silence = np.zeros((len(SIDES), 1)), np.zeros((len(SIDES), 1))
        effects = [np.array([self._effect(weapon, side) for side in SIDES]) for weapon, _ in shots]
        for hits in product((False, True), repeat=len(shots)):
            chances, effect = np.ones(1), np.zeros((len(SIDES), 2))
            for hit, (_, chance), each in zip(hits, shots, effects, strict=True):
                chances = chances * (chance if hit else 1 - chance)
                effect = effect + each * hit
            points = np.minimum(effect[:, 0].astype(int), MOST_POINTS)
            worth = worth + np.outer(self.table[range(len(SIDES)), points] + effect[:, 1], chances)
            silence = silence + np.outer(self._silence[range(len(SIDES)), points], chances)
        return worth, silence


def fitness(bot: Bot) -> float:
    """The share of its boxes that a bot has left. Those of its CPU count for most."""
    weights = {track: 3 if track == "cpu" else 1 for track in bot.boxes}
    left = sum(weight * bot.left(track) for track, weight in weights.items())
    return left / sum(weight * bot.boxes[track] for track, weight in weights.items())
