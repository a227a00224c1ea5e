"""Measures Check my kit on rendered tables: `python -m tests.measure_kit_check`."""

from collections import Counter, defaultdict

from companion.play.prepare.kit_check import inspector_for
from tests.flawed_kits import KIT, RULER_FLAWS, flawed_table, found_at
from vision.table.grading.faults import Kind

SEEDS = range(1000, 1036)


def outcome(piece, cause):
    if piece is None:
        return "not listed"
    if not piece.faults:
        return "passed"
    return "right cause" if cause in [fault.cause for fault in piece.faults] else "another cause"


def main():
    counts = defaultdict(Counter)
    for seed in SEEDS:
        table, truths, ruler_flaw = flawed_table(seed)
        inspection = inspector_for(KIT, table.rig).inspect(table.read())
        for truth in truths:
            counts[truth.flaw][outcome(found_at(inspection, table, truth.tag), truth.cause)] += 1
        ruler = next((piece for piece in inspection.pieces if piece.kind is Kind.RULER), None)
        counts[ruler_flaw][outcome(ruler, RULER_FLAWS[ruler_flaw][0])] += 1
    for flaw, count in counts.items():
        print(f"{flaw}: {dict(count)}")


if __name__ == "__main__":
    main()
