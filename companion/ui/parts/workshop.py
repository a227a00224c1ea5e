"""What the workshop's screens share: meters, a lesson's tips, and an Undo that says what it takes back."""

from collections.abc import Sequence

from companion.play.blogbots.workshop_visit import Meter, WorkshopVisit
from companion.ui.dialogs.keypad import ask_pin
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Act, Box, Key, Text, fitted, main_button, sized, stack
from companion.ui.widgets.gauge import Gauge


def meters(readings: Sequence[Meter]) -> list[Gauge]:
    return [_gauge(meter) for meter in readings]


def _gauge(meter: Meter) -> Gauge:
    over = meter.used > meter.most
    return Gauge(120, **sized(height=26)).set(
        f"{meter.label}, over" if over else meter.label,
        f"{meter.used} of {meter.most}",
        meter.used / meter.most if meter.most else float(meter.used),
        theme.TONES["illegal"] if over else theme.ACCENT,
    )


def shortened(line: str, characters: int) -> str:
    """A line of script, cut to fit. Its tests give way, so that its action shows."""
    tests, then, action = line.rpartition(" then ")
    return fitted(tests, max(characters - len(then + action), 4)) + then + action


def tip_card(tip: str) -> Box:
    return stack(Text(tip, tint=theme.MARKER_JOB, wrap=True), fill=theme.RAISED, pad=6)


def lesson_tip(visit: WorkshopVisit, screen: str) -> list[Box]:
    """The tip for a screen, if the visit is part of the guided first game."""
    return [tip_card(visit.lesson.tip(screen))] if visit.lesson else []


def undo_key(shell: Shell, visit: WorkshopVisit) -> Key:
    def offer() -> None:
        words = Text(f"{visit.last_change}.", theme.BODY, wrap=True)
        shell.open("Undo this?", words, main_button("Take it back", shell.then(visit.undo)), width=560)

    return Key("Undo", offer if visit.can_undo else None, **sized(90))


def undo_or_leave(shell: Shell, visit: WorkshopVisit) -> None:
    """Takes back the last change, or goes back if there is none. A held button needs no second press."""
    if visit.can_undo:
        undone = visit.last_change
        visit.undo()
        shell.notify(f"Undone: {undone}")
    else:
        shell.back()


def behind_pin(shell: Shell, visit: WorkshopVisit, act: Act) -> None:
    """Does something once the Operator's PIN has been given."""

    def check(typed: str) -> None:
        visit.require_pin(typed)
        shell.then(act)()

    ask_pin(shell, f"{visit.me.name}'s PIN", check)
