"""Panels of figures on a phone: a design in the builder, and the values of a sheet."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.core.designs import Design, Dial, Figure, Figures, Panel
from companion.play.menu_item import MenuItem
from companion.play.userdata.roster import Roster
from companion.web.pages.form import Form, Look, asking


def _note(dial: Dial, value: Figure) -> str:
    return dial.notes.get(value, "").replace("\n", ". ")


def _choices_page(
    dial: Dial, now: Figure, standing: str, change: Callable[[Figure], None], form: Form
) -> None:
    """Each of a dial's values with what it costs and does, which a phone's own drop-down list cannot show."""
    form.title = dial.label
    form.aside = standing
    items = (MenuItem(dial.spell(value), partial(change, value), _note(dial, value)) for value in dial.values)
    form.buttons(map(form.then_back, items), chosen=dial.spell(now))


class Dials:
    """Shows one tab of some panels at a time."""

    def __init__(self) -> None:
        self._tab = ""

    def _turn_to(self, tab: str) -> None:
        self._tab = tab

    def draw(
        self, form: Form, panels: Sequence[Panel], figures: Figures, change: Callable[[str, Figure], None]
    ) -> None:
        tabs = list(dict.fromkeys(panel.page for panel in panels))
        tab = self._tab if self._tab in tabs else next(iter(tabs), "")
        if len(tabs) > 1:
            form.buttons([MenuItem(name, partial(self._turn_to, name)) for name in tabs], 3, chosen=tab)
        for panel in (panel for panel in panels if panel.page == tab):
            is_named = not panel.item or panel.item in panel.title
            form.words(
                panel.title if is_named else f"{panel.item}: {panel.title}", Look.HEADING, panel.standing
            )
            form.words(panel.fault, Look.FAULT)
            form.words(panel.warning, Look.WARNING)
            for dial in panel.dials:
                value, turn = figures[dial.key], partial(change, dial.key)
                if any(dial.notes.values()):
                    choices = partial(_choices_page, dial, value, panel.standing, turn)
                    form.buttons([form.to(f"{dial.label}: {dial.spell(value)}", choices, _note(dial, value))])
                else:
                    form.dial(dial, value, turn)


class BuilderPage:
    """Makes a design, or changes one. Nothing is kept until it is legal and saved."""

    def __init__(
        self, roster: Roster, design: Design, replacing: str | None, done: Callable[[Design], None]
    ) -> None:
        self._roster = roster
        self._name = design.name
        self._figures = dict(design.figures)
        self._replacing = replacing
        self._done = done
        self._dials = Dials()

    def __call__(self, form: Form) -> None:
        panels = self._roster.game.builder.panels(self._figures)
        faults = [panel.fault for panel in panels if panel.fault]
        form.title = self._name
        form.aside = "Not legal" if faults else "Legal"
        self._dials.draw(form, panels, self._figures, self._figures.__setitem__)
        if faults:
            form.words(f"Not legal. {'. '.join(faults[:3])}.", Look.FAULT)
        form.buttons([form.to("Rename", asking("Name", self._name, self._rename))])
        form.buttons([form.then_back(MenuItem("Save", self._save))], main=True)

    def _rename(self, typed: str) -> None:
        self._name = self._roster.check_name(typed, self._replacing)

    def _save(self) -> None:
        # Another phone may have taken the name meanwhile.
        name = self._name if self._replacing else self._roster.free_name(self._name)
        self._done(self._roster.save(name, self._figures, self._replacing))


def designs_page(roster: Roster, saved: Callable[[Design], None], form: Form) -> None:
    """Starts a design from nothing or from a copy, or changes one of the players' own."""

    def build(design: Design, is_own: bool) -> None:
        start = design if is_own else Design(roster.free_name(design.name), design.figures)
        form.back()
        form.go(BuilderPage(roster, start, design.name if is_own else None, saved))

    form.title = "Build a design"
    blank = Design("New design", roster.game.builder.blank)
    form.buttons([MenuItem("Start from nothing", partial(build, blank, False))], main=True)
    if own := roster.own:
        form.words("Change one of your own", Look.HEADING)
        form.buttons([MenuItem(each.name, partial(build, each, True)) for each in own], 2)
    form.words("Start from a ready-made one", Look.HEADING)
    form.buttons(
        MenuItem(each.name, partial(build, each, False), each.summary) for each in roster.game.designs
    )
