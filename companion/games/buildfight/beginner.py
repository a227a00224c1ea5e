"""The Beginner: it heads straight for its aim, makes one big attack a turn, and forgets most of its gear."""

from companion.core.asks import Answer, Ask
from companion.core.dice import Luck
from companion.games.buildfight import computer, gear
from companion.games.buildfight.aiming import shots
from companion.games.buildfight.aims import aim_of
from companion.games.buildfight.paths import Way
from companion.games.buildfight.state import State
from companion.games.buildfight.suit import Suit


def answer(state: State, ask: Ask, luck: Luck) -> Answer:
    if ask.key == "card" and luck.choice([True, False]):
        return Answer(option="none")
    return computer.following(_plan, state, ask, luck)


def _plan(state: State, suit: Suit) -> str | Way:
    aim = aim_of(state, suit)
    must_go = bool(aim.zone) and suit.at not in aim.zone and not aim.prey
    if must_go and not state.turn.moved and (move := computer.approach(state, suit, may_leap=False)):
        return move
    found = [] if state.turn.attacks else shots(state, suit)
    if found:
        return max(found, key=lambda shot: (shot.target in aim.prey, shot.damage)).key
    keys = [act.key for act in gear.acts(state, suit)]
    is_settled = suit.preparing or suit.beam or state.turn.attacks or suit.at in aim.zone
    if not is_settled:
        big_gun = next((key for key in keys if key.startswith("prepare")), "")
        if big_gun and not aim.zone and computer.use_first(state, suit, big_gun, False):
            return big_gun
        if move := computer.approach(state, suit, may_leap=False):
            return move
    is_worried = 2 * suit.left < suit.hp and not suit.shield
    return next((key for key in keys if key.startswith("shield") and is_worried), "end")
