"""A page as a list of plain blocks. A function draws it afresh each time, and the phone lays it out."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from functools import partial

from companion.core.designs import Dial, Figure
from companion.core.rulings import Refused
from companion.play.menu_item import MenuItem
from companion.web.connection import Parts

Draw = Callable[["Form"], None]
Control = Callable[[str], None]
BACK, DRAFT = "back", "draft"


class Look(StrEnum):
    PLAIN = auto()
    MUTED = auto()
    HEADING = auto()
    GOOD = auto()
    WARNING = auto()
    FAULT = auto()
    CODE = auto()


class Form:
    """One drawing of a page, with what each of its controls does."""

    def __init__(self, stack: "PageStack") -> None:
        self.title = ""
        self.aside = ""
        """A figure to go beside the title."""
        self.blocks: list[Parts] = []
        self.controls: dict[str, Control] = {}
        self.offered: list[object] = []
        """What the controls stand for. An answer counts only while this is as it was."""
        self.work: Callable[[], object] | None = None
        """A small share of some long job, to be done before the page is drawn again."""
        self.go = stack.push
        self.back = stack.pop

    def _control(self, act: Control, meaning: object) -> str:
        name = str(len(self.controls))
        self.controls[name] = act
        self.offered.append(meaning)
        return name

    def to(self, label: str, page: Draw, detail: str = "") -> MenuItem:
        """An item that opens another page."""
        return MenuItem(label, partial(self.go, page), detail)

    def then_back(self, item: MenuItem) -> MenuItem:
        def both() -> None:
            item.act()
            self.back()

        return MenuItem(item.label, both, item.detail)

    def words(self, text: str, look: Look = Look.MUTED, aside: str = "") -> None:
        if text:
            self.blocks.append({"kind": "words", "text": text, "look": look, "aside": aside})

    def gauge(self, label: str, figure: str, share: float, look: Look = Look.PLAIN) -> None:
        self.blocks.append({"kind": "gauge", "label": label, "figure": figure, "share": share, "look": look})

    def buttons(
        self, items: Iterable[MenuItem | None], across: int = 1, main: bool = False, chosen: str | None = None
    ) -> None:
        """With `main`, the first is the obvious one. `chosen` is the label of one to mark."""

        def press(item: MenuItem, _: str) -> None:
            item.act()

        buttons = [
            {
                "control": self._control(partial(press, item), item),
                "label": item.label,
                "detail": item.detail,
                "chosen": item.label == chosen,
            }
            for item in items
            if item
        ]
        if buttons:
            self.blocks.append({"kind": "buttons", "buttons": buttons, "across": across, "main": main})

    def dial(self, dial: Dial, value: Figure, change: Callable[[Figure], None]) -> None:
        def pick(place: str) -> None:
            change(
                dial.match(dict(zip(map(str, range(len(dial.values))), dial.values, strict=True)).get(place))
            )

        self.blocks.append(
            {
                "kind": "dial",
                "control": self._control(pick, (dial.key, dial.values)),
                "label": dial.label,
                "labels": dial.labels,
                "notes": [dial.notes.get(each, "") for each in dial.values] if dial.notes else None,
                "place": dial.values.index(value) if value in dial.values else 0,
            }
        )

    def entry(self, label: str, text: str, button: str, done: Control, digits: bool = False) -> None:
        control = self._control(done, (label, button))
        block = {"kind": "entry", "control": control, "label": label, "text": text, "button": button}
        self.blocks.append(block | {"digits": digits})

    def editor(self, text: str, faults: Sequence[str], typed: Control, done: Control) -> None:
        """Several lines of text. `typed` is given each draft, and `done` the text to keep."""
        self.controls[DRAFT] = typed
        control = self._control(done, "editor")
        self.blocks.append({"kind": "editor", "control": control, "text": text, "faults": list(faults)})


def asking(title: str, text: str, done: Control, advice: str = "", digits: bool = False) -> Draw:
    """A page that asks for one name or number. If `done` refuses it, the page stays."""

    def draw(form: Form) -> None:
        def keep(typed: str) -> None:
            done(typed)
            form.back()

        form.title = title
        form.words(advice)
        form.entry(title, text, "OK", keep, digits)

    return draw


def whole_number(typed: str) -> int:
    digits = typed.strip().removeprefix("$").replace(",", "")
    if not (digits.isdecimal() and len(digits) < 10):
        raise Refused("That is not a whole number.")
    return int(digits)


def menu(title: str, items: Callable[[], Iterable[MenuItem]], advice: str = "") -> Draw:
    """A page that offers some items, and closes when one is taken."""

    def draw(form: Form) -> None:
        form.title = title
        form.words(advice)
        form.buttons(map(form.then_back, items()))

    return draw


class PageStack:
    """The pages that one phone has open. Its version changes with every answer, and with what is on offer."""

    def __init__(self) -> None:
        self._pages: list[Draw] = []
        self._form = Form(self)
        # An answer from before a restart must not match by chance.
        self._version = secrets.randbelow(2**40)

    def start(self, first: Draw) -> None:
        self._pages = [first]
        self._version += 1

    def push(self, page: Draw) -> None:
        self._pages.append(page)

    def pop(self) -> None:
        if len(self._pages) > 1:
            self._pages.pop()

    def _draw(self) -> Form:
        form = Form(self)
        self._pages[-1](form)
        if form.offered != self._form.offered:
            self._version += 1
        self._form = form
        return form

    def drawn(self) -> Parts:
        form = self._draw()
        page = {"title": form.title, "aside": form.aside, "blocks": form.blocks}
        return page | {"version": self._version, "depth": len(self._pages)}

    def use(self, version: int, control: str, value: str) -> None:
        controls = self._draw().controls | {BACK: lambda _: self.pop()}
        if version != self._version or control not in controls:
            raise Refused("That page had changed, so nothing was done.")
        controls[control](value)
        if control != DRAFT:
            self._version += 1

    @property
    def has_work(self) -> bool:
        return self._form.work is not None

    def work(self) -> None:
        if self._form.work:
            self._form.work()
