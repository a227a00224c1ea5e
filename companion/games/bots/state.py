"""A game of Battlin' Bots between two steps."""

import math
from typing import Literal

from pydantic import BaseModel, Field

from companion.core.goals import MayHaveMission
from companion.core.plane.footprint import Footprint
from companion.core.plane.geometry import EPSILON, INCH_MM, Pose
from companion.core.rulings import Why
from companion.core.table import Table
from companion.games.bots.bot import Bot
from companion.games.bots.data import PROFILES, RULES, SUPERB, House, Profile, Side, Variant

Phase = Literal["order", "deploy", "rotate", "move", "battle"]


class Token(BaseModel):
    """A missile or a mine."""

    key: int
    """Negative, so that it is neither a seat nor one of the kit's tags."""
    kind: Literal["missile", "mine"]
    seat: int
    name: str
    radius_mm: float
    pose: Pose
    error_mm: float = 0.0

    @property
    def profile(self) -> Profile:
        return PROFILES["Missile launcher" if self.kind == "missile" else "Mine dropper"]

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.pose.at, self.radius_mm)

    def at(self, pose: Pose) -> "Token":
        return self.model_copy(update={"pose": pose})


class State(MayHaveMission):
    variant: Variant = "bots"
    table: Table
    house: House
    bots: list[Bot]
    tokens: list[Token] = Field(default_factory=list)
    launched: int = 0
    tokens_on_screen: bool = False
    order: list[int] = Field(default_factory=list)
    round: int = 0
    harmed_round: int = 0
    """The last round in which anything was damaged, or a scenario's goal came nearer."""
    goal_progress: int = 0
    phase: Phase = "order"
    turn: int = 0
    """An index into `order`."""
    flying: list[int] = Field(default_factory=list)
    """The missiles that move before the next bot does."""
    burning: list[tuple[int, Side]] = Field(default_factory=list)
    """The fires still to be rolled for in this battle phase."""
    fired: list[int] = Field(default_factory=list)
    barred: list[tuple[Side, int, Side]] = Field(default_factory=list)
    """Close shots that the players have ruled out this turn: from a side, at a target's side."""
    too_far: list[tuple[int, int]] = Field(default_factory=list)
    """Those ruled out for Bad Optics, which holds for one weapon and target only."""
    volley: tuple[int, Side] | None = None
    """The target and side that the acting bot's other weapon is already aimed at."""

    @property
    def paced(self) -> bool:
        """Whether speed carries over from move to move."""
        return self.variant != "bots"

    @property
    def quiet_rounds(self) -> int:
        return self.round - self.harmed_round

    def why(self, rule: str, margin: str = "") -> Why:
        return RULES[self.variant][rule].model_copy(update={"margin": margin})

    def others(self, *these: Bot) -> list[Bot]:
        """The rest of the bots on the table."""
        seats = {bot.seat for bot in these}
        return [bot for bot in self.bots if bot.alive and bot.placed and bot.seat not in seats]

    def in_the_way(self, *these: Bot) -> list[Bot]:
        """The others that block a move or a shot. Space is large enough for cruisers to share."""
        return [] if self.variant == "fleet" else self.others(*these)

    @property
    def live_tokens(self) -> list[Token]:
        """Missiles vanish with their owner."""
        return [token for token in self.tokens if token.kind == "mine" or self.bots[token.seat].alive]

    @property
    def missiles(self) -> list[Token]:
        return [token for token in self.live_tokens if token.kind == "missile"]

    def remove(self, *gone: Token) -> None:
        self.tokens = [token for token in self.tokens if all(token.key != other.key for other in gone)]

    def turn_level(self, bot: Bot) -> int:
        return SUPERB if self.paced and not bot.pace_in else bot.rotation

    def turn_limit_deg(self, bot: Bot) -> float:
        return self.house.rotation_deg[self.turn_level(bot) - 1]

    def inches(self, distance_mm: float) -> int:
        """Whole inches, rounded up after a small allowance, so that 4.03 is not 5."""
        return max(math.ceil(distance_mm / INCH_MM - self.house.inch_allowance - EPSILON), 0)

    def margin(self, distance_mm: float, error_mm: float, least_in: int = 0) -> str:
        """How a distance stands against the nearest one that would count differently."""
        steps_in = max(round(distance_mm / INCH_MM - self.house.inch_allowance), least_in)
        edge_mm = (steps_in + self.house.inch_allowance) * INCH_MM
        measured, edge = (self.table.length(mm, fine=True) for mm in (distance_mm, edge_mm))
        gap = self.table.length(abs(edge_mm - distance_mm), fine=True)
        error = f" ± {error_mm:.1f} mm" if error_mm else ""
        return f"Measured {measured}{error}. The count changes at {edge}, {gap} away."
