"""Choosing a turn and a move, by weighing each against every reply that the nearest rival has."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from companion.core.dice import Luck
from companion.core.plane.geometry import INCH_MM, Pose, bearing_deg, clamp, turn_deg
from companion.core.teams import allied
from companion.games.bots.blasts import blasts_round
from companion.games.bots.bot import Bot
from companion.games.bots.contacts import plain_hits
from companion.games.bots.data import SIDES
from companion.games.bots.driving import Drive
from companion.games.bots.gait import Gait
from companion.games.bots.rivals.bearings import claim, headway
from companion.games.bots.rivals.gunnery import Gunnery, guns_of, sightings
from companion.games.bots.rivals.moves import (
    FATAL,
    STALL,
    Moves,
    headings_of,
    open_moves,
    perils,
    ram,
    standing,
    ways_of,
)
from companion.games.bots.rivals.purpose import impatience, purpose_of
from companion.games.bots.rivals.style import Style
from companion.games.bots.rivals.walls import Array, walls_of
from companion.games.bots.rivals.wounds import Wounds, fitness
from companion.games.bots.state import State
from companion.games.bots.turning import turned

DOUBT = 2.5
"""A rival's reply that is this much worse for it is taken to be about a third as likely."""
DESPERATION = 3
CAUTION_AT_SPEED = 0.65
"""A car that dodges a shot needs several rounds to bring its own guns back."""
OUT_OF_REACH_MM = 22 * INCH_MM
MOST_BYSTANDERS = 2
RIVAL_TURN, RIVAL_MOVE, OWN_MOVE = 0, 1, 3
"""Axes of a table of outcomes. The one left is the planner's own turn."""


def _expected(worth: Array, axis: int) -> Array:
    """What comes of a rival's choice along an axis, when it mostly chooses well."""
    weights = np.exp((worth.min(axis, keepdims=True) - worth) / DOUBT)
    expected: Array = (weights * worth).sum(axis, keepdims=True) / weights.sum(axis, keepdims=True)
    return expected


class Plan:
    """One bot's thinking about one question. It knows only what is on the table and the sheets."""

    def __init__(self, state: State, bot: Bot, style: Style, luck: Luck) -> None:
        self._state = state
        self._bot = bot
        self._style = style
        self._luck = luck
        self.purpose = purpose_of(state, bot)
        self.wounds = cache(lambda seat: Wounds(state.bots[seat], style.reads_sheets))
        self._enemies = [other for other in state.others(bot) if not allied(bot, other)]
        # Its fear fades while nothing happens, so that two computers cannot circle for ever.
        fear = 0.75 ** impatience(state) * 0.99**state.round
        # Running away cannot win a fight that is being lost, but a gamble can.
        fear *= min(fitness(bot) / fitness(self.purpose.prey), 1) ** DESPERATION
        self._caution = style.caution * self.purpose.caution * (1.0 if self.purpose.flees else fear)
        self._caution *= CAUTION_AT_SPEED if state.paced and not self.purpose.flees else 1
        most_in = style.optimism_at_speed_in if state.paced else style.optimism_in
        self._optimism_in = most_in * (0.3 + 0.7 * luck.random()) * 0.6 ** impatience(state)

    def turn(self) -> Pose:
        state, bot, prey = self._state, self._bot, self.purpose.prey
        start, limit = bot.pose, min(state.turn_limit_deg(bot), self._style.most_turn_deg)
        at_prey = bearing_deg(start.at, prey.pose.at)
        wanted = {at_prey - SIDES[bot.build.weapons[gun].side] for gun in guns_of(bot)} | {at_prey}
        wanted |= {bearing_deg(start.at, zone.at) for zone in self.purpose.route[:1]}
        turns = [clamp(turn_deg(start.heading_deg, each), -limit, limit) for each in sorted(wanted)]
        turns += headings_of(Pose(0, 0, 0), limit, self._style.headings)
        bystanders = state.in_the_way(bot, prey)
        headings = [start.heading_deg + turn for turn in turns]
        moves = open_moves(state, bot, headings, self.wounds(bot.seat), bystanders)
        worths = self._worths(moves).max(-1) - 0.002 * np.abs(turns)
        best_worth, best = -math.inf, start
        for index in np.argsort(-worths, kind="stable"):
            if worths[index] <= best_worth:
                break
            pose = turned(state, bot, turns[index])
            worth = worths[index] - self._oversight(pose, float(moves.tolls[index].min()))
            if worth > best_worth:
                best_worth, best = worth, pose
        return best

    def _oversight(self, pose: Pose, foreseen: float) -> float:
        """What the rough geometry missed: a mine under a swinging corner, or a crash at every speed."""
        state, bot = self._state, self._bot
        if not state.paced:
            return 0.0
        blasts = blasts_round(state, bot, turn_deg(bot.pose.heading_deg, pose.heading_deg), pose)
        gait = Gait(state, bot.at(pose))
        crashes = not foreseen and all(map(gait.crashes, gait.paces_in))
        crash = FATAL if state.variant == "fleet" else abs(gait.pace_in)
        return crashes * crash + sum(blast.hit.points for blast in blasts if blast.goes_off)

    def move(self, halved: bool) -> Pose:
        """The counter stops at any contact, where the rules ask what was meant."""
        gait = Gait(self._state, self._bot, halved)
        distances_mm = [pace * INCH_MM for pace in gait.paces_in]
        if not distances_mm:
            halves = range(
                -int(2 * gait.back_mm / INCH_MM + 0.01), int(2 * gait.most_mm / INCH_MM + 0.01) + 1
            )
            distances_mm = [half * INCH_MM / 2 for half in halves]
            distances_mm.append(clamp(gait.clear_mm(1) - 2 * self._state.table.tolerance_mm, 0, gait.most_mm))
        distance_mm = distances_mm[self.best_of([gait.drive(each) for each in distances_mm])]
        clear_mm = gait.clear_mm(distance_mm)
        return self._bot.pose.moved(clamp(distance_mm, -clear_mm, clear_mm))

    def best_of(self, drives: Sequence[Drive]) -> int:
        bot = self._bot
        travel_mm = [bot.pose.offset_of(drive.ends[bot.seat].at)[0] for drive in drives]
        paces_in = [0.0 if bot.seat in drive.crashed else drive.pace_in for drive in drives]
        grids = (np.array([row]) for row in (travel_mm, paces_in, list(map(self._toll, drives))))
        travel, paces, tolls = grids
        moves = Moves(bot, ways_of([bot.pose.heading_deg]), travel, paces, tolls, is_exact=True)
        return int(self._worths(moves).argmax())

    def _toll(self, drive: Drive) -> float:
        """The damage that a drive does to its own side, less what it does to the others."""
        state, bot = self._state, self._bot
        rams = any(contact.struck for contact in drive.contacts)
        is_head_on = any(contact.struck_sides()[:1] == ["front"] for contact in drive.contacts)
        toll: float = self._scruple(rams, is_head_on) + STALL * (bot.seat in drive.crashed)
        for hit in plain_hits(state, drive, bot):
            worth = FATAL if hit.cause == "fatal" else self.wounds(hit.seat).of(hit.side, hit.points)
            is_own_ram = rams and hit.cause == "knock" and hit.seat == bot.seat
            own = max(self._caution, 0.3) if is_own_ram else 1.0
            toll += worth * (own if allied(bot, state.bots[hit.seat]) else -self.zeal(hit.seat))
        return toll

    def _scruple(self, rams: Any, is_head_on: Any) -> Any:
        """For one move, or for an array of them."""
        style = self._style
        return style.ram_scruple * rams + style.head_on_scruple * is_head_on if guns_of(self._bot) else 0.0

    def zeal(self, seat: int) -> float:
        """How much damage to an enemy counts."""
        return 0.4 if self.purpose.marked and seat not in self.purpose.marked else 1.0

    def _follows(self, rival: Bot) -> bool:
        order = self._state.order
        return order.index(rival.seat) > order.index(self._bot.seat)

    def _replies(self, rival: Bot, headings: int) -> Moves:
        """All that a rival may still do this round."""
        state, follows = self._state, self._follows(rival)
        is_far = math.dist(rival.pose.at, self._bot.pose.at) > OUT_OF_REACH_MM
        if is_far or not self._style.anticipates:
            return standing(rival).as_rival()
        if state.phase == "move" and not follows:
            return standing(rival, rival.pace_in * state.paced).as_rival()
        open_deg = [rival.pose.heading_deg]
        if state.phase == "rotate" and follows:
            limit = state.turn_limit_deg(rival)
            at_me = turn_deg(rival.pose.heading_deg, bearing_deg(rival.pose.at, self._bot.pose.at))
            open_deg = [*headings_of(rival.pose, limit, headings), open_deg[0] + clamp(at_me, -limit, limit)]
        return open_moves(state, rival, open_deg, self.wounds(rival.seat)).as_rival()

    def _worths(self, moves: Moves) -> Array:
        """By heading and distance. For a turn, each heading has only the worth of its best distance."""
        state, prey = self._state, self.purpose.prey
        own: Array = np.reshape([self._luck.random() for _ in range(moves.tolls.size)], moves.tolls.shape)
        own = own * (self._style.whim + 0.1 * impatience(state)) - moves.tolls
        if guns_of(self._bot) and not state.paced:
            own = own - self._style.timidity * np.abs(moves.travel_mm) / INCH_MM
        if state.paced:
            own = own + self._style.haste * np.minimum(moves.paces_in, 3)
            own = own - perils(state, moves, self.wounds(self._bot.seat), self._style.braking_rounds)
        if not self._enemies:
            return own
        own = own + headway(state, moves, self.purpose, self._enemies, self._optimism_in)
        shots, rest = self._outcomes(moves, self._replies(prey, 7))
        others = [enemy for enemy in self._enemies if enemy is not prey]
        others.sort(key=lambda enemy: math.dist(enemy.pose.at, self._bot.pose.at))
        worth = own + rest
        for other in others[:MOST_BYSTANDERS]:
            its_shots, its_rest = self._outcomes(moves, self._replies(other, 3), is_bystander=True)
            shots = np.maximum(shots, its_shots.mean((RIVAL_TURN, RIVAL_MOVE)))
            worth = worth + its_rest.mean((RIVAL_TURN, RIVAL_MOVE))
        worth = worth + shots
        if state.phase == "move":
            worth = _expected(worth, RIVAL_MOVE)
        elif self._follows(prey):
            worth = _expected(_expected(worth, RIVAL_MOVE).max(OWN_MOVE, keepdims=True), RIVAL_TURN)
        else:
            worth = _expected(worth.max(OWN_MOVE, keepdims=True), RIVAL_MOVE)
        return np.asarray(worth[0, 0])

    def _collide(self, moves: Moves, replies: Moves) -> tuple[Array, Array, Array]:
        """Where it and its rival end up after each pair of moves, and what their rams gain it."""
        is_first = self._follows(replies.bot)
        first, second = (moves, replies) if is_first else (replies, moves)
        wounds, its_wounds = self.wounds(first.bot.seat), self.wounds(second.bot.seat)
        opening = ram(first, np.array(first.start), wounds, second, np.array(second.start), its_wounds)
        answer = ram(second, second.start + opening.shove, its_wounds, first, first.ends, wounds)
        ends = first.ends + answer.shove, second.ends + opening.shove
        mine, theirs = (opening, answer) if is_first else (answer, opening)
        gain = mine.dealt + theirs.taken - max(self._caution, 0.3) * mine.taken - self._caution * theirs.dealt
        return ends[not is_first], ends[is_first], gain - self._scruple(mine.happens, mine.is_head_on)

    def _outcomes(self, moves: Moves, replies: Moves, is_bystander: bool = False) -> tuple[Array, Array]:
        """For each pair of moves, the worth of its own shots, and of everything else between the two."""
        state, bot, rival, style = self._state, self._bot, replies.bot, self._style
        at, its_at, rest = moves.ends, replies.ends, np.zeros(1)
        if state.variant != "fleet" and not is_bystander:
            at, its_at, rest = self._collide(moves, replies)
        if not is_bystander:
            lead = claim(state, bot, at, self.purpose) - claim(state, rival, its_at, self.purpose)
            rest = rest + lead + np.minimum(replies.tolls, 20)
        if state.paced and not style.anticipates:
            # A novice aims from where it stands, forgetting that its speed will carry it on.
            at = np.full(moves.ends.shape, moves.start)
        line = replies.ends - moves.ends
        in_sight = walls_of(state.table)[1].along(moves.ends, line, float(np.abs(line).max())) >= 1
        guns = Gunnery(state, bot, rival, self.wounds(rival.seat), self._optimism_in)
        seen, back = sightings(bot, at, moves.ways, rival, its_at, replies.ways)
        dealt, silences = guns.fire(seen, back)
        later = [seen, back]
        if state.paced:
            carried, its_carried = (each.ways * each.paces_in * 0.7 * INCH_MM for each in (moves, replies))
            later = sightings(bot, at + carried, moves.ways, rival, its_at + its_carried, replies.ways)
        ahead = style.foresight * np.where(in_sight, 1, 0.4)
        if self._caution:
            its_guns = Gunnery(state, rival, bot, self.wounds(bot.seat))
            taken, is_silenced = its_guns.fire(back, seen)
            # Damage lands at once, so whoever fires second has only what is left.
            if self._follows(rival):
                taken = taken * (1 - silences)
            else:
                dealt = dealt * (1 - is_silenced)
            threat = taken * in_sight + ahead * its_guns.prospect(later[1], later[0], replies.paces_in)
            rest = rest - self._caution * threat * (0.6 if is_bystander else 1)
        shots = self.zeal(rival.seat) * (
            dealt * in_sight + ahead * guns.prospect(later[0], later[1], moves.paces_in)
        )
        return shots, rest + 0 * shots
