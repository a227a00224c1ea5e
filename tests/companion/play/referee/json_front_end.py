"""A front end that is sent scenes as JSON, and sends back only ids and gestures, as a phone would."""

import json
from itertools import pairwise

from companion.core.asks import Choose, Lay, Move, Roll, Scatter
from companion.core.game import RulerSize
from companion.core.hexes.asks import LayCards, PickHex, Route, Walk
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import chain
from companion.play.referee.scene import Gesture


class JsonFrontEnd:
    def __init__(self, presenter, seat):
        self._presenter = presenter
        self.seat = seat

    def look(self, since=None):
        return json.loads(self._presenter.scene_for(self.seat, since).to_json())

    def choose(self, choice_id):
        return self._presenter.choose(self.seat, self.look()["version"], choice_id)

    def take(self, choice_id=None):
        """Takes a choice that must be on offer. With no id, the main button."""
        assert self.choose(choice_id or self.look()["prompt"]["choices"][0]["id"]), choice_id

    def drag(self, *path, held=None, tap=False):
        sent = json.dumps({"held": held, "path": path, "lifted": True, "tap": tap})
        return self._presenter.touch(self.seat, self.look()["version"], Gesture(**json.loads(sent)))

    def give(self, match, answer):
        """Does with a finger what it takes to give an answer, which says what the player wants."""
        ask = match.ask
        if isinstance(ask, Roll):
            self.take("roll")
        elif isinstance(ask, Choose) or (isinstance(ask, Walk | PickHex) and not answer.hexes):
            self.take(f"option:{answer.option}")
        else:
            steps = {
                Move: self._move,
                Lay: self._bend,
                Walk: self._walk,
                PickHex: self._pick,
                LayCards: self._lay_cards,
                Scatter: self._scatter,
            }
            steps[type(ask)](match, answer)
            self.take()

    def _move(self, match, answer):
        ask, to = match.ask, answer.seen.pose
        if ask.motion != "turn":
            self.drag(ask.start.at, to.at, held=ask.tag if ask.motion == "place" else None)
        if ask.motion in ("turn", "place"):
            self.drag(to.at, to.moved(60).at)

    def _bend(self, match, answer):
        for _ in range(answer.braking):
            self.take("brake-more")
        size = match.setup.ruler or RulerSize()
        joints = chain(match.ask.start, answer.bends, size.unit_mm, size.click_deg)
        for hinge, beyond in pairwise(joints):
            self.drag(hinge.at, beyond.moved(size.unit_mm).at)

    def _walk(self, match, answer):
        ask = match.ask
        route = ask.accept(answer)
        assert isinstance(route, Route)
        self.drag(ask.board.grid.centre(ask.start), ask.board.grid.centre(route.end), held=ask.tag)
        for _ in range((route.facing - ask.facing) % 6 if ask.faces else 0):
            self.take("turn-anticlockwise")

    def _pick(self, match, answer):
        self.drag(match.ask.board.grid.centre(Hex(*answer.hexes[-1])), tap=True)

    def _lay_cards(self, match, answer):
        for number, (slot, key) in enumerate(zip(match.ask.slots, answer.option.split("+"), strict=True)):
            wanted = [option.key for option in slot.options].index(key)
            for _ in range((wanted - slot.chosen) % len(slot.options)):
                self.take(f"slot:{number}")

    def _scatter(self, match, answer):
        for point in answer.points:
            self.drag(point, tap=True)
