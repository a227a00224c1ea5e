"""An Operator's script on their phone: written with chips or typed, and tried on the test bench."""

from functools import partial

from companion.play.blogbots.script_editor import ScriptEditor
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.play.menu_item import MenuItem
from companion.web.pages.form import Form, Look, asking, menu, whole_number

NUMBERS = range(1, 11)
BOUTS_A_FRAME = 4


class ScriptPages:
    def __init__(self, visit: WorkshopVisit) -> None:
        self._script = ScriptEditor(visit)
        self._draft = ""

    def lines(self, form: Form) -> None:
        script = self._script
        lines = script.lines

        def type_it() -> None:
            self._draft = "\n".join(script.lines)
            form.go(self._typing)

        form.title = f"{script.visit.me.bot}: script"
        form.words("Each turn, the first line whose tests hold runs. Only you can see this.")
        form.buttons(
            form.to(f"{number + 1}. {line}", partial(self._line, number), warning)
            for number, (line, warning) in enumerate(zip(lines, script.warnings, strict=True))
        )
        if len(lines) < script.most_lines:
            form.buttons([form.to("New line", ChipsPage(script, len(lines)))], main=True)
        visit = script.visit
        tools = [
            MenuItem("Type it", type_it),
            form.to("Stock script", menu("Replace it with", lambda: script.stock)),
            MenuItem("Test bench", lambda: form.go(BenchPage(script))),
            MenuItem("Undo", visit.undo, visit.last_change) if visit.can_undo else None,
        ]
        form.buttons(tools, 2)

    def _line(self, number: int, form: Form) -> None:
        script = self._script
        count = len(script.lines)
        form.title = f"Line {number + 1}"
        if number >= count:
            return

        def edit() -> None:
            form.back()
            form.go(ChipsPage(script, number))

        form.words(script.lines[number], Look.CODE)
        form.words(script.warnings[number], Look.WARNING)
        form.offered.append(script.lines)
        form.buttons([MenuItem("Edit", edit)], main=True)
        items = [
            MenuItem("Move up", partial(script.move, number, number - 1)) if number else None,
            MenuItem("Move down", partial(script.move, number, number + 1)) if number + 1 < count else None,
            MenuItem("Star", partial(script.star, number)),
            MenuItem("Delete", partial(script.delete, number)),
        ]
        form.buttons([form.then_back(item) for item in items if item], 2)

    def _typing(self, form: Form) -> None:
        def typed(text: str) -> None:
            self._draft = text

        def keep(text: str) -> None:
            typed(text)
            self._script.write_typed(text)
            form.back()

        form.title = "Type the script"
        form.words("One rule to a line, such as: if opponent 1 ahead then move forward 1")
        form.editor(self._draft, self._script.faults(self._draft), typed, keep)


class ChipsPage:
    """Puts one line together. Only the words that may come next are offered."""

    def __init__(self, script: ScriptEditor, number: int) -> None:
        self._script = script
        self._number = number
        self._words = script.words(number)

    def __call__(self, form: Form) -> None:
        words = self._words
        chips, numbered, whole = self._script.chips(words)

        def add_number(typed: str) -> None:
            words.append(self._script.number(float(whole_number(typed))))

        def erase() -> None:
            words.pop()

        form.title = f"Line {self._number + 1}"
        form.words(" ".join(words) + ("" if whole else " _"), Look.CODE)
        if numbered:
            form.buttons([MenuItem(str(number), partial(words.append, str(number))) for number in NUMBERS], 5)
            form.buttons([form.to("A larger number", asking("A number", "", add_number, digits=True))])
        form.buttons([MenuItem(word, partial(words.append, word), hint) for word, hint in chips], 2)
        form.buttons([MenuItem("Rub out the last word", erase) if len(words) > 1 else None])
        if whole:
            form.buttons(
                [form.then_back(MenuItem("Done", partial(self._script.put, self._number, words)))], main=True
            )


class BenchPage:
    """Runs practice bouts a few at a time, and shows how often each line ran."""

    def __init__(self, script: ScriptEditor) -> None:
        self._script = script
        self._start(0, plain=False)

    def _start(self, partner: int, plain: bool) -> None:
        self._partner = min(partner, len(self._script.partners) - 1)
        self._plain = plain
        self._trial = self._script.spar(self._partner, plain)

    def _partners(self) -> list[MenuItem]:
        return [
            MenuItem(bot.name, partial(self._start, place, self._plain), whose)
            for place, (bot, whose) in enumerate(self._script.partners)
        ]

    def _keep(self, typed: str) -> None:
        self._script.visit.do(lambda shop: shop.keep_design(typed))

    def __call__(self, form: Form) -> None:
        trial = self._trial
        form.title = "Test bench"
        if trial.bouts < self._script.bouts:
            form.work = partial(trial.run, BOUTS_A_FRAME)
        swap_arena = partial(self._start, self._partner, not self._plain)
        choices = [
            form.to(trial.partner.name, menu("Spar with", self._partners), "The opponent"),
            MenuItem("Plain" if self._plain else "Drawn", swap_arena, "The arena"),
        ]
        form.buttons(choices, 2)
        if trial.bouts:
            form.words(f"Won {trial.wins} of {trial.bouts}", Look.HEADING, f"{trial.wins / trial.bouts:.0%}")
            form.words(
                f"{trial.turns / trial.bouts:.0f} turns a bout. It ended out of bounds in {trial.drove_out}."
            )
        for line, fired in zip(trial.mine.script, trial.fired, strict=False):
            form.gauge(line, f"{fired:,}" if fired else "never", fired / max(*trial.fired, 1))
        keep = asking("The design's name", trial.mine.name, self._keep)
        form.buttons([form.to("Keep as a design", keep, "To spar with later")])
