"""What the LEDs and the buzzer say during a game."""

from companion.play.referee.prompts import Mark, PromptKind
from companion.play.referee.referee import Referee
from hw.panel import Panel

BLINK_S, PAUSE_BLINKS = 0.4, 3
MARK_LEDS = {Mark.TICK: "legal", Mark.WARNING: "close", Mark.CLOSE: "close", Mark.CROSS: "illegal"}
"""The neutral mark lights none."""


def lights(referee: Referee, seat_leds: int, now_s: float) -> set[str]:
    """A seat with no LED of its own is counted out in blinks on all of them."""
    scene, phases = referee.now, referee.match.game.phases
    if scene.result:
        return {f"seat{seat + 1}" for seat in scene.result.winners}
    lit: set[str] = {led for mark, led in MARK_LEDS.items() if mark is scene.prompt.mark}
    if scene.view.phase:
        lit.add(f"phase{phases.index(scene.view.phase) + 1}")
    if (seat := scene.prompt.seat) is None or seat < seat_leds:
        return lit if seat is None else lit | {f"seat{seat + 1}"}
    blink, share = divmod(now_s / BLINK_S % (seat + 1 + PAUSE_BLINKS), 1)
    return lit | {f"seat{number + 1}" for number in range(seat_leds) if blink <= seat and share < 0.5}


class Signals:
    """One beep when the turn passes to a person, and two when a piece comes to rest where it may not."""

    def __init__(self) -> None:
        self._seat: int | None = None
        self._illegal = False

    def show(self, panel: Panel, referee: Referee | None, now_s: float, sound: bool) -> None:
        seat_leds = sum(name.startswith("seat") for name in panel.wiring.leds)
        panel.light(lights(referee, seat_leds, now_s) if referee else ())
        if referee is None or referee.now.prompt.kind is PromptKind.GUIDE:
            return
        prompt, moving = referee.now.prompt, referee.pieces.moving
        illegal = prompt.verdict == "illegal" and bool(moving and referee.pieces.at_rest(moving.tag))
        if sound and illegal and not self._illegal:
            panel.beep(2)
        elif (
            sound and prompt.seat != self._seat and prompt.kind not in (PromptKind.COMPUTER, PromptKind.OVER)
        ):
            panel.beep()
        self._seat, self._illegal = prompt.seat, illegal
