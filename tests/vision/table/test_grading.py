"""Check my kit, on rendered tables whose faults are known."""

import cv2
import pytest

from companion.play.prepare.kit_check import inspector_for
from companion.play.prepare.kit_sample import sample_table
from companion.store.kit_and_rig import save_rig
from tests.flawed_kits import KIT, RULER_FLAWS, flawed_table, found_at
from vision.table.grading.faults import Grade, Kind


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_good_pieces_pass_and_faulty_ones_get_their_cause(seed):
    table, truths, ruler_flaw = flawed_table(seed)
    inspection = inspector_for(KIT, table.rig).inspect(table.read())
    graded = [(truth, found_at(inspection, table, truth.tag)) for truth in truths]
    assert all(piece.grade is Grade.GOOD for truth, piece in graded if not truth.cause)
    faulty = [(truth, piece) for truth, piece in graded if truth.cause]
    right = [piece and truth.cause in [fault.cause for fault in piece.faults] for truth, piece in faulty]
    assert sum(map(bool, right)) >= 0.75 * len(faulty)
    (ruler,) = (piece for piece in inspection.pieces if piece.kind is Kind.RULER)
    assert next((fault.cause for fault in ruler.faults), None) == RULER_FLAWS[ruler_flaw][0]


@pytest.mark.slow
def test_the_command_grades_a_photo_and_says_what_it_cannot_check_with_no_rig(umpire, tmp_path):
    table = sample_table(KIT)
    cv2.imwrite(str(tmp_path / "kit.png"), table.read())
    save_rig(tmp_path / "rig.json", table.rig)
    (line,) = umpire("check-kit", tmp_path / "kit.png", "--rig", tmp_path / "rig.json", "--json").lines
    red = next(piece for piece in line["pieces"] if piece["name"] == "Red")
    assert (line["measured"], red["grade"], red["faults"][0]["cause"]) == (True, "poor", "scale")
    (line,) = umpire("check-kit", tmp_path / "kit.png", "--json").lines
    assert not line["measured"]
    assert "the camera is not set up" in line["warnings"][0]
