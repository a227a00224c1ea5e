"""How the two strengths differ."""

from dataclasses import dataclass

from companion.core.scenarios import Strength


@dataclass(frozen=True, kw_only=True)
class Style:
    anticipates: bool
    """Whether it allows for its rival's turn and move. If not, it aims at where the rival stands."""
    reads_sheets: bool
    """Whether it knows which sides are weak, its own included."""
    caution: float
    """How much a hit taken counts, against one dealt."""
    foresight: float
    """How much next round's shots count, against this round's."""
    ram_scruple: float
    head_on_scruple: float
    """What any ram must gain, and what more one into a bot's front must, while it still has a gun."""
    headings: int
    braking_rounds: int
    most_turn_deg: float = 180.0
    optimism_in: float = 0.0
    optimism_at_speed_in: float = 0.0
    """The most that it takes off a range when it judges by eye: as a bot, and as a car or cruiser."""
    timidity: float = 0.0
    """The cost of each inch, which makes a bot stop as soon as it thinks that it is in range."""
    haste: float = 0.0
    """The charm of each inch of a car's speed, which makes it brake late."""
    whim: float = 0.05
    """The most that chance adds to the worth of a move."""


STYLES = {
    Strength.BEGINNER: Style(
        anticipates=False,
        reads_sheets=False,
        caution=0.0,
        foresight=0.1,
        ram_scruple=9.0,
        head_on_scruple=0.0,
        headings=7,
        braking_rounds=2,
        most_turn_deg=75.0,
        optimism_in=7.0,
        optimism_at_speed_in=6.0,
        timidity=0.12,
        haste=1.5,
        whim=2.2,
    ),
    Strength.EXPERT: Style(
        anticipates=True,
        reads_sheets=True,
        caution=0.9,
        foresight=0.5,
        ram_scruple=0.0,
        head_on_scruple=3.0,
        headings=15,
        braking_rounds=3,
    ),
}
