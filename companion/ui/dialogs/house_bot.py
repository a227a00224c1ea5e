"""The dialog that shows a house bot's parts and script."""

from companion.core.stage import Actor
from companion.ui.shell import Shell
from companion.ui.widgets import theme
from companion.ui.widgets.controls import Key, Text


def show_house_bot(shell: Shell, actor: Actor, *keys: Key) -> None:
    parts = ", ".join(f"{label} {value}" for label, value in actor.gauges)
    lines = (Text(f"{number}. {line}", wrap=True) for number, line in enumerate(actor.script, 1))
    shell.open(actor.name, Text(parts, tint=theme.MUTED, wrap=True), *lines, *keys, width=620)
