"""What the LEDs and the buzzer say during a game."""

from companion.play.referee.prompts import Mark, PromptKind
from companion.play.referee.referee import Referee
from hw.panel import Panel

BLINK_S = 0.4
PAUSE_BLINKS = 3
MARK_LEDS = {Mark.TICK: "legal", Mark.WARNING: "close", Mark.CLOSE: "close", Mark.CROSS: "illegal"}
"""The LED for each mark. The neutral mark lights none."""


def lights(referee: Referee, seat_leds: int, now_s: float) -> set[str]:
    """The LEDs to light. A seat with no LED of its own is counted out in blinks on all of them."""
    now = referee.now
    if now.result:
        return {f"seat{seat + 1}" for seat in now.result.winners}
    lit: set[str] = {led for mark, led in MARK_LEDS.items() if mark is now.prompt.mark}
    if now.view.phase:
        lit.add(f"phase{referee.match.game.phases.index(now.view.phase) + 1}")
    seat = now.prompt.seat
    if seat is None:
        return lit
    if seat < seat_leds:
        return lit | {f"seat{seat + 1}"}
    blink, share = divmod(now_s / BLINK_S % (seat + 1 + PAUSE_BLINKS), 1)
    return lit | {f"seat{number + 1}" for number in range(seat_leds) if blink <= seat and share < 0.5}


class Signals:
    """Drives the LEDs and buzzer: one beep as the turn passes to a person, two for an illegal move."""

    def __init__(self) -> None:
        self._seat: int | None = None
        self._illegal = False

    def show(self, panel: Panel, referee: Referee | None, now_s: float, sound: bool) -> None:
        seat_leds = sum(name.startswith("seat") for name in panel.wiring.leds)
        panel.light(lights(referee, seat_leds, now_s) if referee else ())
        if referee is None or referee.now.prompt.kind is PromptKind.GUIDE:
            return
        prompt = referee.now.prompt
        moving = referee.pieces.moving
        wants_a_person = prompt.kind not in (PromptKind.COMPUTER, PromptKind.OVER)
        illegal = prompt.verdict == "illegal" and bool(moving and referee.pieces.at_rest(moving.tag))
        if sound and illegal and not self._illegal:
            panel.beep(2)
        elif sound and prompt.seat != self._seat and wants_a_person:
            panel.beep()
        self._seat = prompt.seat
        self._illegal = illegal
