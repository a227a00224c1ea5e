"""An Operator's script on their phone: written with chips or typed, and tried on the test bench."""

from functools import partial

from companion.play.blogbots.bench import VIEWINGS, Bench, WatchedBout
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
        self._bench = Bench(script)

    def __call__(self, form: Form) -> None:
        bench = self._bench
        trial = bench.trial
        form.title = "Test bench"
        if not bench.is_done:
            form.work = partial(bench.run, BOUTS_A_FRAME)
        choices = [
            form.to(trial.partner.name, menu("Spar with", lambda: bench.partners), "The opponent"),
            MenuItem("Plain" if bench.plain else "Drawn", bench.swap_arena, "The arena"),
        ]
        form.buttons(choices, 2)
        if trial.bouts:
            form.words(f"Won {trial.wins} of {trial.bouts}", Look.HEADING, f"{trial.wins / trial.bouts:.0%}")
            form.words(bench.remark)
            form.words(f"{bench.unfired}.", Look.MUTED if all(trial.fired) else Look.WARNING)
        for line, fired in zip(trial.mine.script, trial.fired, strict=False):
            form.gauge(line, f"{fired:,}" if fired else "never", fired / max(*trial.fired, 1))

        def watch(won: bool) -> None:
            form.go(partial(watch_page, bench.watch(won)))

        # Both are always offered, since a change in the offers would make a tap on any of them stale.
        form.buttons([MenuItem(label, partial(watch, won)) for won, label in VIEWINGS.items()], 2)
        keep = asking("The design's name", trial.mine.name, bench.keep_design)
        form.buttons([form.to("Keep as a design", keep, "To spar with later")])


def watch_page(bout: WatchedBout, form: Form) -> None:
    """One turn of a sparring bout. The keys come first, so that they stay under the thumb."""
    frame = bout.frame
    form.title = bout.title
    steps = (("Start", -bout.turn), ("Back", -1), ("Next", 1), ("End", bout.last_turn))
    form.buttons([MenuItem(label, partial(bout.go_to, bout.turn + turns)) for label, turns in steps], 4)
    form.words(bout.cause, Look.HEADING)
    for number, (line, times) in enumerate(zip(bout.lines, bout.counts, strict=True)):
        form.words(f"{number + 1}. {line}", Look.CODE if number == frame.line else Look.MUTED, times)
    form.words(" ".join(frame.said), Look.PLAIN)
    for actor in frame.stage.actors:
        place = f"On {actor.space}, facing {'high' if actor.facing > 0 else 'low'}"
        form.words(", ".join((actor.name, *actor.statuses)), Look.PLAIN, place)
    for name, life in bout.lives:
        form.gauge(name, str(life), life / 100)
    form.words(f"{bout.unfired} in this bout.")
    form.buttons([MenuItem("Another bout", bout.another)])
