"""Choosing how each player rolls."""

from collections.abc import Sequence
from functools import partial

from companion.core.game import Seat
from companion.play.station.live_settings import LiveSettings
from companion.play.userdata.settings import DICE_WAYS
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text, grid, main_button


def choose_dice_ways(shell: Shell, settings: LiveSettings, seats: Sequence[Seat]) -> None:
    """A tap steps one player on to the next way. It is remembered for that colour."""

    def step_on(seat: Seat) -> None:
        ways = list(DICE_WAYS)
        way = ways[(ways.index(settings.now.dice_of(seat.counter)) + 1) % len(ways)]
        settings.change(seat_dice=settings.now.with_dice(seat.counter, way))
        choose_dice_ways(shell, settings, seats)

    people = [seat for seat in seats if not seat.computer]
    keys = [
        Key(DICE_WAYS[settings.now.dice_of(seat.counter)], partial(step_on, seat), seat.counter)
        for seat in people
    ]
    advice = Text(
        "Tap to change how a player rolls." if keys else "The app rolls for computers.",
        tint=theme.MUTED,
        wrap=True,
    )
    shell.open("Dice", advice, grid(keys, 2, 54), main_button("Done", shell.dismiss), width=560)
