"""Whole games played with hands that hesitate: `python -m tests.hesitating GAMES modelled|rendered [SEED]`.

A move is made in stages. Between them the hand keeps hold of the piece for up to eight seconds, hovers beside
it, or leaves for less than the countdown. Every stage is a place where the piece could legally stop.
`rendered` puts each frame through the real tracker. `modelled` makes the readings directly, and is quicker.
"""

import math
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from companion.core.asks import Lay, Move, Seen
from companion.core.hexes.asks import Route, Walk
from companion.core.plane.geometry import Pose, turn_deg
from companion.demo.simulate import random_setup
from companion.games import GAMES
from companion.play.referee.prompts import PromptKind
from companion.play.station import Station
from companion.play.tracking.camera_thread import FPS
from companion.play.userdata.folder import DataFolder
from vision.table.reading import Located, Reading
from vision.table.ruler import read_ruler
from vision.tracking.rest import RESTING_ARM_S, SETTLE_S

KEYS = ("bots", "cars", "fleet", "rubber", "buildfight", "mecha")
MOST_ROUNDS = 12


class Player:
    """Plays every seat of one game through the referee, with the computer's choices."""

    def __init__(self, folder, key, seed, rendered):
        self.luck = Random(seed)
        self.station = Station(DataFolder(folder), "sim", Random(seed), threaded=False)
        self.station.settings.lay_over(hands_free=True, dice="tapped")
        self.table = self.station.tracking.hands.table
        self.rendered = rendered
        self.counts = Counter()
        self._frame = self._stirred_at = 0
        self._hand = self._last = None
        game = GAMES[key]
        setup = random_setup(game, self.luck)
        counters = self.table.kit.counters(game.piece_role)
        seats = [
            seat.model_copy(update={"tag": counter.id, "computer": False, "marker": None})
            for seat, counter in zip(setup.seats, counters, strict=False)
        ]
        self.station.start(setup.model_copy(update={"seats": tuple(seats)}))
        self.referee = self.station.referee

    def wait(self, seconds):
        stride = 1 if self.rendered else 3
        for _ in range(max(round(seconds * FPS / stride), 1)):
            self._frame += stride
            if self.rendered:
                self.station.tracking.camera_thread.step()
            else:
                self.station.tracking.reading = self._modelled_reading()
            self.station.pump(self._frame / FPS)
            assert not self.station.queue.failure, self.station.queue.failure

    def _modelled_reading(self):
        """As the tracker does, it takes an arm that keeps still for long enough for scenery."""
        now = dict(self.table.poses), self._hand
        if now != self._last:
            self._last, self._stirred_at = now, self._frame
        settled = self._frame - self._stirred_at >= FPS * (RESTING_ARM_S if self._hand else SETTLE_S)
        kit = self.table.kit
        tags = {tag: Located(tag, *pose, 0.1, 0.2, still=settled) for tag, pose in self.table.poses.items()}
        ruler = kit.ruler[-1]
        near = {
            tag for tag, each in tags.items() if self._hand and math.dist(each.pose[:2], self._hand) < 110
        }
        return Reading(
            self.table.view,
            pieces=tuple(each for tag, each in tags.items() if tag in kit.pieces),
            rulers=tuple(filter(None, [read_ruler(ruler, tags)])),
            anchors=(0, 1, 2, 3),
            settled=settled,
            held=frozenset(ruler.first_id if tag in ruler.ids else tag for tag in near),
        )

    def reach(self, at):
        self._hand = at
        if at:
            self.table.reach(*at)
        else:
            self.table.remove("hand")

    def _hesitate(self, at):
        """The hand is beside the tag, as it is on a grip, so the camera sees the piece all the while."""
        how = self.luck.choice(("holds", "hovers", "leaves"))
        self.counts[how] += 1
        self.reach((at[0], at[1] - 72))
        self.wait(self.luck.uniform(0.3, 8 if how == "holds" else 1))
        if how == "hovers":
            for _ in range(self.luck.randrange(1, 4)):
                self.reach((at[0] + self.luck.uniform(-25, 25), at[1] - self.luck.uniform(72, 90)))
                self.wait(self.luck.uniform(0.5, 5))
        elif how == "leaves":
            self.reach(None)
            self.wait(self.luck.uniform(0.3, 1.8))

    def _in_stages(self, stages):
        """Each stage does something to the table, and returns where the hand then is."""
        version = self.referee.now.version
        for stage in stages[:-1]:
            self._hesitate(stage())
            if self.referee.now.version != version:
                self.counts["half-finished moves accepted"] += 1
                self.reach(None)
                return
        self.reach(stages[-1]())
        self.wait(0.2)
        self.reach(None)
        self.wait(1)
        self.counts["moves"] += 1
        while self.referee.now.version == version and self.referee.now.prompt.countdown is not None:
            self.wait(0.2)
        self.counts["confirmed by themselves"] += self.referee.now.version != version

    def _putting(self, counter, pose):
        def stage():
            self.table.put(counter, pose)
            return pose[:2]

        return stage

    def _stages(self, ask, answer):
        question = self.referee.question
        if isinstance(ask, Lay) and ask.steerable and not answer.braking and any(answer.bends):
            last_bend = max(n for n, clicks in enumerate(answer.bends) if clicks)
            paths = [(*answer.bends[:last_bend], *[0] * (ask.units - last_bend)), answer.bends]
            return [lambda path=path: question.ruler_path.bend_to(path) or ask.start.at for path in paths]
        counter = self.referee.pieces.counter(ask.tag) if isinstance(ask, Move | Walk) else None
        if counter is None:
            return []
        if isinstance(ask, Move):
            start, end = ask.start, answer.seen.pose
            turn = turn_deg(start.heading_deg, end.heading_deg)
            shares = sorted(self.luck.uniform(0.2, 0.8) for _ in range(self.luck.randrange(1, 3)))
            poses = [
                Pose(
                    *(a + share * (b - a) for a, b in zip(start.at, end.at, strict=True)),
                    start.heading_deg + share * turn,
                )
                for share in shares
            ]
            poses = [*poses, end] if math.dist(start.at, end.at) > 10 or abs(turn) > 10 else []
        else:
            route = ask.accept(answer)
            path = route.path[1:] if isinstance(route, Route) and route.other is None else ()
            poses = [ask.board.grid.pose(cell, route.facing) for cell in path[-3:]]
        return [self._putting(counter, pose) for pose in poses]

    def play(self):
        referee = self.referee
        while referee.match.ask and referee.now.view.round <= MOST_ROUNDS:
            referee.pieces.place_for_players()
            self.wait(0.5)
            ask, version = referee.match.ask, referee.now.version
            if referee.now.prompt.kind is PromptKind.GUIDE:
                referee.pieces.excuse()
            elif ask and referee.question:
                answer = referee.match.suggestion(self.luck)
                if not ask.secret and (stages := self._stages(ask, answer)):
                    self._in_stages(stages)
                if referee.now.version == version:
                    referee.answer(
                        answer.model_copy(update={"seen": answer.seen and Seen(pose=answer.seen.pose)})
                    )
        return self.counts


def played(key, seed, rendered):
    with tempfile.TemporaryDirectory() as folder:
        player = Player(Path(folder), key, seed, rendered)
        with closing(player.station):
            return player.play()


def main(games, camera, first_seed=0):
    counts = Counter({"half-finished moves accepted": 0})
    for seed in range(int(first_seed), int(first_seed) + int(games)):
        counts.update(played(KEYS[seed % len(KEYS)], seed, camera == "rendered"), games=1)
        print(dict(counts), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
