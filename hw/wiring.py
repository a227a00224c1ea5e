"""The panel's wiring, as a table and as a drawing of the Pi's header."""

from dataclasses import dataclass

from hw.panel import Wiring

ODD_PINS = "3.3V 2 3 4 GND 17 27 22 3.3V 10 9 11 GND 0 5 6 13 19 26 GND"
EVEN_PINS = "5V 5V GND 14 15 18 GND 23 24 GND 25 8 7 1 GND 12 GND 16 20 21"
HEADER = [signal for row in zip(ODD_PINS.split(), EVEN_PINS.split(), strict=True) for signal in row]
"""Header pins 1 to 40. A number is a GPIO."""
DISPLAY_PINS = (2, 4, 6)
THROUGH = {"button": "The button", "LED": "330 Ω, then the LED", "buzzer": "The buzzer, + first"}
COLOURS = {"button": "#1a66c2", "LED": "#b3401f", "buzzer": "#6d3fb5"}
PITCH, MIDDLE = 30, 450


@dataclass(frozen=True)
class Wire:
    part: str
    name: str
    gpio: int
    header_pin: int


def wires(wiring: Wiring) -> list[Wire]:
    parts = {
        "button": wiring.buttons,
        "LED": wiring.leds,
        "buzzer": {"buzzer": wiring.buzzer} if wiring.buzzer else {},
    }
    return [
        Wire(part, name, pin, HEADER.index(str(pin)) + 1)
        for part, pins in parts.items()
        for name, pin in pins.items()
    ]


def pin_table(wiring: Wiring) -> str:
    """In Markdown."""
    rows = [
        f"| {w.part} | `{w.name}` | {w.gpio} | {w.header_pin} | {THROUGH[w.part]} |" for w in wires(wiring)
    ]
    return "\n".join(
        ["| Part | Name | GPIO | Header pin | To ground through |", "|---|---|---|---|---|", *rows]
    )


def _symbol(part: str) -> str:
    """From the header at x = 0 to the ground rail at x = 300, as a path."""
    if part == "button":
        return "M0 0H200m3 -7h24m-12 0v-6M230 0H300"
    if part == "LED":
        return "M0 0H165v-6h36v12h-36v-6M201 0H230v-8l14 8l-14 8v-8M244 -8v16M244 0H300"
    return "M0 0H203a11 11 0 0 1 22 0a11 11 0 0 1 -22 0M225 0H300"


def _text(x: float, y: float, words: str, anchor: str = "middle", fill: str = "#222", size: int = 12) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{fill}" font-size="{size}">{words}</text>'


def drawing(wiring: Wiring) -> str:
    """An SVG. Each part runs from its pin to the ground rail on its own side."""
    used, bottom = {wire.header_pin: wire for wire in wires(wiring)}, 80 + 20 * PITCH
    items = [
        f'<rect width="{2 * MIDDLE}" height="{bottom + 70}" fill="#fff"/>',
        _text(MIDDLE, 26, "The Pi's header from above, with its USB sockets at the bottom", size=16),
        f'<rect x="{MIDDLE - 34}" y="44" width="68" height="{20 * PITCH + 6}" rx="6" fill="#ddd"/>',
        _text(
            MIDDLE,
            bottom + 34,
            "Each box is a 330 Ω resistor. An LED's long leg goes toward its pin.",
            size=14,
        ),
        _text(MIDDLE, bottom + 56, "Leave pins 2, 4 and 6 for the display.", size=14),
    ]
    for number, signal in enumerate(HEADER, 1):
        side, y = (1 if number % 2 == 0 else -1), 62 + PITCH * ((number - 1) // 2)
        x, wire = MIDDLE + 16 * side, used.get(number)
        colour = COLOURS[wire.part] if wire else "#222" if signal == "GND" else "#888"
        label = f"GPIO {signal}" if signal.isdecimal() else signal
        label = f"{label}: {wire.name}" if wire else f"{label}: display" if number in DISPLAY_PINS else label
        place = f'transform="translate({x + 12 * side} {y}) scale({side} 1)"'
        place += f' fill="none" stroke="{colour}" stroke-width="2"'
        if wire or number in (34, 39):
            items.append(f'<path d="{_symbol(wire.part) if wire else "M0 0H300"}" {place}/>')
        items.append(f'<circle cx="{x}" cy="{y}" r="12" fill="{colour}"/>')
        items.append(_text(x, y + 4, str(number), fill="#fff"))
        items.append(_text(x + 24 * side, y - 4, label, "start" if side > 0 else "end", colour))
    for side in (-1, 1):
        ys = [
            62 + PITCH * ((number - 1) // 2) for number in (*used, 34, 39) if (number % 2 == 0) == (side > 0)
        ]
        x = MIDDLE + 328 * side
        items.append(
            f'<path d="M{x} {min(ys)}V{max(ys)}" stroke="#222" stroke-width="4" stroke-linecap="square"/>'
        )
        items.append(
            _text(x + 10 * side, (min(ys) + max(ys)) / 2, "ground rail", "start" if side > 0 else "end")
        )
    size = f'width="{2 * MIDDLE}" height="{bottom + 70}"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">', *items, "</svg>\n"]
    )
