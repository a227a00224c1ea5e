"""Moving a model on hexes, put to the table as a prompt."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product

from companion.core.asks import Answer, Check, Move, Option, Seen
from companion.core.drift import without_drift
from companion.core.hexes.asks import SUGGESTED, Route, Walk
from companion.core.hexes.cells import Hex
from companion.core.plane.geometry import Point, Pose
from companion.core.rulings import Outlook, Refused, Shape
from companion.play.referee.countdown import Pending
from companion.play.referee.piece_positions import PiecePositions
from companion.play.referee.prompts import Choice, Prompt, PromptKind
from companion.play.referee.questions.letting_go import LettingGo
from companion.play.referee.questions.question import WAITING, Question

STRADDLE = 0.1
STRADDLE_DEG = 5.0
"""A model this near an edge, in hex widths, or this near halfway between two facings, is asked about."""
LAPSE_PATIENCE = 2.5
Stand = tuple[Hex, int | None]
"""A hex and a facing. The facing is None where it does not matter."""


def as_move(ask: Walk) -> Move:
    """The walk as a plain move, which is all that the camera and a dragging finger need to know."""
    grid = ask.board.grid

    def centred(seen: Seen) -> Check:
        return Check(
            "legal", Pose(*grid.centre(grid.hex_at(seen.pose.at)), seen.pose.heading_deg), "", "", ask.why
        )

    start = grid.pose(ask.start, ask.facing)
    return Move(
        key=ask.key,
        seat=ask.seat,
        title=ask.title,
        why=ask.why,
        tag=ask.tag,
        start=start,
        motion="hex",
        check=centred,
    )


@dataclass
class Walking(Question):
    """Shows the route to wherever the model now stands, and asks when it stands on an edge."""

    ask: Walk
    pieces: PiecePositions
    _by: tuple[Hex, ...] | None = None
    """The hexes to go by, while the player is picking another way."""
    _stays: bool = False
    _waiting: bool = False
    _routes: dict[tuple[tuple[Hex, ...], int | None], Route | str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._letting_go = LettingGo(self.pieces, self.ask.tag)
        self._is_unstirred = True

    @cached_property
    def _guides(self) -> tuple[Shape, ...]:
        return (self.ask.board.shaded(self.ask.reachable), *self.ask.shapes)

    @cached_property
    def _others(self) -> list["Walking"]:
        def give(key: str, answer: Answer) -> None:
            self.answer(answer.model_copy(update={"option": key}))

        return [
            Walking(self.match, partial(give, other.key), self.offer, other, self.pieces)
            for other in self.ask.others()
        ]

    def _other_moved(self) -> "Walking | None":
        """The question about another of the seat's pieces, once that has been taken out of its hex."""
        away = (other for other in self._others if other._stands()[0] != other._start)
        return next((other for other in away if not self.pieces.is_excused(other.ask.tag)), None)

    def is_moving(self, tag: int) -> bool:
        other = self._other_moved()
        return other is not None and other.ask.tag == tag

    def is_begun(self) -> bool:
        return self._stands() != [self._start] or self._by is not None or self._other_moved() is not None

    @property
    def _start(self) -> Stand:
        return self.ask.start, self.ask.facing if self.ask.faces else None

    def _stands(self) -> list[Stand]:
        """Where the model is: in more than one place if it straddles. A hidden one has not moved."""
        seen = self.pieces.seen(self.ask.tag)
        if seen is None:
            return [self._start]
        self._is_unstirred &= self.pieces.is_excused(self.ask.tag)
        if self._is_unstirred:
            return [self._start]  # The players called it close enough.
        stands = self._stands_at(seen.pose, seen)
        if len(stands) > 1 and seen.stood:
            # It was accepted off centre, so that much is no reason to ask.
            start = self.ask.board.grid.pose(self.ask.start, self.ask.facing)
            meant = self._stands_at(without_drift(seen.pose, seen.stood, start), seen)
            stands = meant if meant == stands[:1] else stands
        self._stays &= self._start in stands
        return [self._start] if self._stays else stands[:4]

    def _stands_at(self, pose: Pose, seen: Seen) -> list[Stand]:
        """Every stand that a pose could mean, the nearest first."""
        grid = self.ask.board.grid
        cells = grid.straddled(pose.at, STRADDLE * grid.size_mm + seen.error_mm)
        facings = grid.facings(pose.heading_deg, STRADDLE_DEG + seen.error_deg) if self.ask.faces else [None]
        return list(product(cells, facings))

    def _route(self, stand: Stand) -> Route | str:
        """The route to a stand, or the reason that there is none."""
        suggested = self.ask.suggested
        key = ((*(self._by or ()), stand[0]), stand[1])
        if suggested and not self._by and stand in ((suggested.end, suggested.facing), (suggested.end, None)):
            return suggested
        if key not in self._routes:
            try:
                self._routes[key] = self.ask.route(*key)
            except Refused as refusal:
                self._routes[key] = str(refusal)
        return self._routes[key]

    def _go(self, stand: Stand, overruled: bool = False) -> None:
        if not overruled and self._route(stand) is self.ask.suggested:
            self.answer(Answer(option=SUGGESTED))
        else:
            self.answer(Answer(hexes=(*(self._by or ()), stand[0]), facing=stand[1], overruled=overruled))

    def pending(self) -> Pending | None:
        if other := self._other_moved():
            return other.pending()
        is_let_go = self._letting_go.pose() is not None
        stand, *others = self._stands()
        if others or self._by is not None:
            return None
        if stand == self._start:
            lapse = partial(self.answer, Answer(option=self.ask.lapses_to))
            is_still = self.ask.lapses_to and self.pieces.at_rest(self.ask.tag)
            return Pending(self.UNTOUCHED, lapse, LAPSE_PATIENCE) if is_still else None
        route = self._route(stand)
        is_harmless = isinstance(route, Route) and route.outlook is Outlook.CLEAR
        return Pending(stand, partial(self._go, stand)) if is_let_go and is_harmless else None

    def tick(self) -> None:
        if other := self._other_moved():
            other.tick()
        elif self._waiting and self.pieces.at_rest(self.ask.tag):
            self._waiting = False
            stand, *others = self._stands()
            if not others and stand != self._start and isinstance(self._route(stand), Route):
                self._go(stand)

    def touch(self, stroke: Sequence[Point], lifted: bool) -> bool:
        if other := self._other_moved():
            return other.touch(stroke, lifted)
        if self._by is not None and lifted:
            self._by += (self.ask.board.grid.hex_at(stroke[-1]),)
        return self._by is not None

    def prompt(self) -> Prompt:
        if other := self._other_moved():
            return replace(other.prompt(), ghost=None)
        ask = self.ask
        stands = self._stands()
        prompt = partial(
            Prompt, kind=PromptKind.WALK, title=ask.title, seat=ask.seat, why=ask.why, guides=self._guides
        )
        at_rest = self.pieces.at_rest(ask.tag) or self.pieces.seen(ask.tag) is None
        if stands == [self._start] and self._by is None:
            return self._standing(prompt)
        if len(stands) > 1 and at_rest:
            return self._straddling(prompt, stands)
        route = self._route(stands[0])
        keys = self._turn_keys()
        wait = self.offer("confirm", WAITING if self._waiting else "Confirm", self._wait)
        another = self.offer(
            "change-way", "Another way" if self._by is None else "Cheapest way", self._toggle_way
        )
        hint = "" if self._by is None else "\nTap each hex to go by."
        if isinstance(route, Route):
            place = f"On {ask.board.place_name(*stands[0])}"
            confirm = (
                self.offer("confirm", "Confirm", partial(self._go, stands[0]), place) if at_rest else wait
            )
            shapes = (*route.shapes, ask.board.trail(route.path, route.outlook.tone()))
            return prompt(
                headline=route.headline,
                detail=(route.detail + hint).strip(),
                verdict="legal",
                outlook=route.outlook,
                choices=(confirm, another),
                keys=keys,
                shapes=shapes,
            )
        choices = [self.offer("put-back", "Put it back", self._put_back)]
        turned = self._route((stands[0][0], None))
        if isinstance(turned, Route):
            choices.insert(
                0, self.offer("nearest-legal", "Use nearest legal", partial(self._go, (stands[0][0], None)))
            )
        allow = self.offer("allow", "Allow it as it stands", partial(self._go, stands[0], overruled=True))
        return prompt(
            headline="Not allowed",
            detail=route + hint,
            verdict="illegal",
            choices=(*(choices if at_rest else [wait]), *([another] if self._by else [])),
            keys=keys,
            overrules=(allow,) if at_rest else (),
            shapes=(ask.board.shaded([stands[0][0]], "illegal"),),
            ghost=ask.board.grid.pose(
                *((turned.end, turned.facing) if isinstance(turned, Route) else (ask.start, ask.facing))
            ),
        )

    def _standing(self, prompt: "partial[Prompt]") -> Prompt:
        ask = self.ask
        suggested = ask.suggested

        legal = [option for option in ask.options if option.legal]
        choices = [self.offer_option(option, False) for option in legal]
        shapes = legal[0].shapes if legal else ()
        if suggested:
            place = ask.board.place_name(suggested.end, suggested.facing if ask.faces else None)
            detail = ": ".join(filter(None, (place, suggested.headline)))
            option = Option(SUGGESTED, suggested, ask.suggested_label, detail)
            choices.insert(0, self.offer_option(option, False))
            shapes = (*suggested.shapes, ask.board.trail(suggested.path, suggested.outlook.tone()))
        advice = "Put its figure down, or tap a hex." if self.pieces.may_be_put_down(ask.tag) else ""
        return prompt(
            detail="\n".join(filter(None, (ask.detail or (suggested.detail if suggested else ""), advice))),
            choices=tuple(choices),
            keys=self._turn_keys() if len(choices) < 3 else (),
            overrules=tuple(self.offer_option(option, True) for option in ask.options if not option.legal),
            shapes=tuple(shapes),
            ghost=ask.board.grid.pose(suggested.end, suggested.facing) if suggested else None,
        )

    def _straddling(self, prompt: "partial[Prompt]", stands: list[Stand]) -> Prompt:
        board = self.ask.board
        choices = []
        for stand in stands:
            cell, facing = stand
            label = f"On {board.place_name(cell, facing)}"
            choice_id = f"stand:{cell.name}:{facing or 0}"
            if stand == self._start:
                choices.append(self.offer(choice_id, label, self._stay, "It has not moved"))
            elif isinstance(route := self._route(stand), Route):
                detail = route.detail if route.outlook is Outlook.BAD else route.headline
                choices.append(self.offer(choice_id, label, partial(self._go, stand), detail))
        shapes = [
            board.trail([cell], "close", board.place_name(cell))
            for cell in dict.fromkeys(cell for cell, _ in stands)
        ]
        choices = choices or [self.offer("put-back", "Put it back", self._put_back)]
        return prompt(
            kind=PromptKind.STRADDLE,
            headline="Too close to call",
            verdict="close",
            choices=tuple(choices),
            shapes=tuple(shapes),
            reach_mm=2 * board.grid.size_mm,
        )

    def _turn_keys(self) -> tuple[Choice, ...]:
        if not (self.ask.faces and self.pieces.can_be_touched(self.ask.tag)):
            return ()
        return (
            self.offer(
                "turn-anticlockwise", "\N{ANTICLOCKWISE OPEN CIRCLE ARROW}", partial(self.pieces.turn, 60)
            ),
            self.offer("turn-clockwise", "\N{CLOCKWISE OPEN CIRCLE ARROW}", partial(self.pieces.turn, -60)),
        )

    def _wait(self) -> None:
        self._waiting = True

    def _stay(self) -> None:
        self._stays = True

    def _toggle_way(self) -> None:
        self._by = () if self._by is None else None

    def _put_back(self) -> None:
        self._by = None
        if not self.pieces.put_back(self.ask.tag):
            raise Refused(
                f"Put the model back on {self.ask.board.place_name(*self._start)}, or on a shaded hex."
            )
