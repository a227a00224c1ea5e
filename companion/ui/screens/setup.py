"""The set-up wizard's screen."""

import math
from dataclasses import dataclass, field
from functools import partial

from kivy.uix.widget import Widget

from calibration.lens import covered
from companion.core.plane.geometry import INCH_MM
from companion.core.words import sentence
from companion.play.menu_item import MenuItem
from companion.play.prepare.camera_wizard import CameraWizard, WizardStage
from companion.play.station.camera_choice import CameraChoice
from companion.play.tracking.camera_source import is_real_camera
from companion.ui.dialogs.keypad import ask_number
from companion.ui.dialogs.lens_board import BoardDialog
from companion.ui.navigation import ScreenName
from companion.ui.parts.bars import phase_chips
from companion.ui.parts.keys import phone_choice
from companion.ui.shell import Screen, Shell
from companion.ui.table.camera_view import CameraView
from companion.ui.widgets import theme
from companion.ui.widgets.controls import (
    MIDDLE,
    Box,
    Key,
    Text,
    beside,
    column,
    key_row,
    main_button,
    sized,
    stack,
)


@dataclass
class _Page:
    """What one stage of the wizard says and offers."""

    advice: str
    main: MenuItem | None
    figures: list[tuple[str, str, bool]] = field(default_factory=list)
    """A label, a value, and whether it is good."""
    others: list[MenuItem] = field(default_factory=list)


class SetupScreen(Screen):
    """Shows the camera's picture beside the wizard's advice for its stage."""

    name = ScreenName.SETUP

    def __init__(self, shell: Shell, wizard: CameraWizard, camera: CameraChoice) -> None:
        super().__init__(shell)
        self.wizard = wizard
        self._camera_choice = camera
        self._camera = CameraView()
        self._top = key_row()
        self._advice = Text(size=theme.BODY, wrap=True, **MIDDLE)
        self._figures = stack(gap=0)
        self._buttons = stack()
        self._piece = 0
        left = column(self._camera, Box(self._advice, fill=theme.CARD, pad=10, **sized(height=112)))
        self.show(self._top, beside(left, column(self._figures, Widget(), self._buttons)))

    def leave(self) -> None:
        self.wizard.close()

    def refresh(self) -> None:
        wizard = self.wizard
        if (tracking := self._camera_choice.tracking) is not wizard.tracking:
            # A phone has been chosen or forgotten meanwhile, so the wizard starts again or ends.
            self.shell.back()
            if is_real_camera(tracking.source):
                self.shell.go.setup()
            return
        pages = {
            WizardStage.AIM: self._aim,
            WizardStage.LENS: self._lens,
            WizardStage.TABLE: self._table,
            WizardStage.PIECES: self._pieces,
            WizardStage.CHECK: self._check,
        }
        page = pages[wizard.stage]()
        if wizard.tracking.fault:
            page.others = [phone_choice(self.shell, self._camera_choice)]
        self._advice.text = sentence(wizard.tracking.fault) if wizard.tracking.fault else page.advice
        if self.changed("stage", wizard.stage):
            self._top.show(self.header("Set up the camera", *phase_chips(wizard.stages, wizard.stage)))
        if self.changed("picture", (wizard.glimpse, *self._camera.size, *self._camera.pos)):
            self._camera.show(wizard.glimpse, wizard.tracking.kit)
        if self.changed("figures", page.figures):
            self._figures.show(*(_figure(*figure) for figure in page.figures))
        if self.changed("buttons", [page.main, page.others]):
            main = page.main
            go_on = main_button(main.label, main.act, main.detail) if main else main_button("Next", None)
            self._buttons.show(*(Key(other.label, other.act, other.detail) for other in page.others), go_on)

    def _aim(self) -> _Page:
        wizard = self.wizard
        findings = wizard.glimpse.findings if wizard.glimpse else []
        advice = " ".join([finding.advice for finding in findings if finding.advice][:2])
        good = "The view is good. Tighten the mount, then lock it."
        go_on = "Lock focus and exposure"
        if wizard.tracking.address:
            good = "The view is good. Wedge the phone firmly, and lock its focus and exposure in its own app."
            go_on = "They are locked"
        page = _Page(
            advice or (good if findings else "Starting the camera."),
            None if wizard.locking or not findings else MenuItem(go_on, wizard.lock),
            [(finding.label, finding.value, not finding.advice) for finding in findings],
        )
        if wizard.tracking.calibrated:
            skip = partial(wizard.go, WizardStage.PIECES)
            page.others = [MenuItem("Skip to pieces", skip, "The camera has not moved")]
        return page

    def _lens(self) -> _Page:
        wizard = self.wizard
        board = wizard.board
        describe = BoardDialog(self.shell, board, wizard.use_board).open
        page = _Page("Hold the lens board near the table, tilted, in each part of the picture in turn.", None)
        page.others = [
            MenuItem("Another board", describe, f"Now {board.kind} {board.columns}x{board.rows}"),
            MenuItem("No board", wizard.do_without_board, "Good to about 1 mm"),
        ]
        if wizard.has_old_lens:
            page.main = MenuItem("Keep the old lens fit", wizard.keep_old_lens)
            page.advice = (
                "The same camera can keep its old fit. For a new one, tilt the board all over the picture."
            )
        capture = wizard.glimpse.capture if wizard.glimpse else None
        if not capture:
            return page
        fit = capture.fit
        page.advice = (
            "That is enough. Take the board away." if capture.enough else f"{page.advice} {capture.hint}"
        )
        page.figures = [
            ("Views", str(len(capture.views)), capture.enough),
            ("Coverage", f"{covered(capture.views, capture.size).mean():.0%}", capture.enough),
            ("Error", f"{fit.lens.rms_px:.2f} px" if fit else "not yet", bool(fit and fit.lens.rms_px < 0.7)),
        ]
        if fit:
            detail = "" if capture.enough else "More views are better"
            page.main = MenuItem("Use this lens fit", wizard.accept_lens, detail)
        return page

    def _table(self) -> _Page:
        wizard = self.wizard
        wanted = {anchor.id for anchor in wizard.tracking.kit.anchor}
        found = wanted & {sighting.id for sighting in (wizard.glimpse.sightings if wizard.glimpse else [])}
        first, second = wizard.taped_anchors
        done = self._ask_height if wizard.needs_height else wizard.survey
        ask = partial(ask_number, self.shell, f"Anchor {first} to anchor {second}", "mm", done)
        typing = MenuItem("Type the distance", ask, "Then the height" if wizard.needs_height else "")
        height = ", and from the table up to the lens" if wizard.needs_height else ""
        page = _Page(
            "Clear the table, and stick the anchors down, roughly at its corners. Measure from the centre of "
            f"anchor {first} to the centre of anchor {second}{height}.",
            typing if found == wanted else None,
            [("Anchors", f"{len(found)} of {len(wanted)}", found == wanted)],
            [self._board_choice()] if wizard.needs_height else [],
        )
        if page.main and wizard.distance_mm and not wizard.needs_height:
            page.main = MenuItem(
                f"Keep {wizard.distance_mm:g} mm", partial(wizard.survey, wizard.distance_mm)
            )
            page.others = [typing]
        return page

    def _ask_height(self, distance_mm: float) -> None:
        self.wizard.check_distance(distance_mm)
        ask_number(self.shell, "Table up to the lens", "mm", partial(self.wizard.survey, distance_mm))

    def _board_choice(self) -> MenuItem:
        return MenuItem(
            "Use the lens board", partial(self.wizard.go, WizardStage.LENS), "For a tenth of a millimetre"
        )

    def _pieces(self) -> _Page:
        wizard = self.wizard
        pieces = wizard.pieces_in_view
        page = _Page(
            " ".join(sentence(warning) for warning in wizard.warnings[:2])
            or "The camera is set up. Flat counters need nothing here. For a tall piece, type the height of "
            "its tag, or stand it on the centre of an anchor and have it measured.",
            MenuItem("Next: check", partial(wizard.go, WizardStage.CHECK)),
        )
        if not pieces:
            page.figures = [("Pieces", "none in view", True)]
            return page
        piece = pieces[self._piece % len(pieces)]
        ask = partial(
            ask_number, self.shell, f"{piece.label}: tag height", "mm", partial(wizard.set_height, piece.id)
        )
        page.figures = [(piece.label, f"{piece.height_mm:g} mm high", True)]
        page.others = [
            MenuItem("Type its height", ask, piece.label),
            MenuItem(
                "Measure its height", partial(wizard.measure_height, piece.id), "It stands on an anchor"
            ),
        ]
        if len(pieces) > 1:
            page.others.insert(0, MenuItem("Another piece", self._next_piece))
        return page

    def _next_piece(self) -> None:
        self._piece += 1

    def _check(self) -> _Page:
        tracking = self.wizard.tracking
        pair = self.wizard.check_pair
        page = _Page(
            "Put two counters against a ruler, far apart, and compare. If it is out by more than the error, "
            "start again and check the distance.",
            MenuItem("Finish", self.shell.back),
            [("Counters", "fewer than two", False)],
            [
                MenuItem("Start again", partial(self.wizard.go, WizardStage.AIM)),
                MenuItem("Check my kit", self.shell.go.kit_check),
            ],
        )
        if pair:
            centres_mm = math.dist(pair[0].pose[:2], pair[1].pose[:2])
            gap_mm = centres_mm - sum(tracking.base_mm(piece.id) for piece in pair) / 2
            page.figures = [
                ("Centres", f"{centres_mm:.1f} mm", True),
                ("Gap", f"{gap_mm:.1f} mm, {gap_mm / INCH_MM:.2f} in", True),
                ("Error", f"± {math.hypot(pair[0].error_mm, pair[1].error_mm):.1f} mm", True),
            ]
        if tracking.rig and not tracking.rig.has_board_lens:
            page.others.insert(0, self._board_choice())
        if tracking.rig and tracking.rig.print_scale != 1:
            page.figures.append(("Printed at", f"{tracking.rig.print_scale:.0%}, allowed for", True))
        return page


def _figure(label: str, value: str, good: bool) -> Box:
    tint = theme.TONES["legal" if good else "close"]
    return Box(
        Text(
            theme.VERDICTS["legal"] if good else "!", theme.BODY, tint, font_name=theme.SYMBOLS, **sized(18)
        ),
        Text(label, tint=theme.MUTED, size_hint_x=0.62),
        Text(value, tint=theme.TEXT if good else tint, bold=True, halign="right"),
        gap=2,
        **sized(height=34),
    )
