import numpy as np
import pytest

from companion.core.rulings import Ruling, Why, line
from companion.play.saved.evidence import Evidence
from companion.play.upkeep.background import BackgroundWork
from vision.table.overhead import TableMap

NOISE = TableMap(np.random.default_rng(0).integers(256, size=(700, 1220), dtype=np.uint8), (-60, -60), 1.0)


def ruling(start, end, text="A shot"):
    return Ruling(text=text, why=Why(title="", rule=""), shapes=(line(start, end, label="1 in"),))


@pytest.mark.parametrize("start", [(700, 380), (20, 20)], ids=["full size", "shrunk"])
def test_a_crop_lies_where_it_was_cut_from(tmp_path, start):
    grey = np.zeros_like(NOISE.grey)
    grey[450:470, 850:870] = 255
    background = BackgroundWork(lambda act: act(), threaded=True)
    evidence, shot = Evidence(tmp_path, lambda: 1, background.submit), ruling(start, (800, 400))
    evidence.keep(1, 5, shot, TableMap(grey, (-60, -60), 1.0))
    background.close()
    crop = evidence.find(1, 5, shot)
    assert crop.to_mm(np.argwhere(crop.grey > 127).mean(axis=0)[::-1]) == pytest.approx((800, 400), abs=1.5)
    assert evidence.find(1, 5, ruling(start, (800, 400), "Another ruling in its place")) is None


def test_the_oldest_go_to_keep_within_the_budget_across_launches(tmp_path):
    shot = ruling((0, 0), (600, 400))
    for game_id in (1, 2):
        evidence = Evidence(tmp_path, lambda: 1)
        for index in range(20):
            evidence.keep(game_id, index, shot, NOISE)
            assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 1_000_000
    assert evidence.has(2, 19, shot) and not evidence.has(1, 19, shot)
    Evidence(tmp_path, lambda: 0).keep(3, 1, shot, NOISE)
    assert list(tmp_path.iterdir()) == []


def test_trouble_with_a_photo_is_no_trouble_to_the_game(tmp_path):
    shot, away = ruling((0, 0), (90, 40)), ruling((5000, 0), (5100, 0))
    (tmp_path / "file").touch()
    Evidence(tmp_path / "file", lambda: 1).keep(1, 1, shot, NOISE)
    evidence = Evidence(tmp_path / "photos", lambda: 1)
    evidence.keep(1, 1, shot, NOISE)
    evidence.keep(1, 2, away, NOISE)
    (photo,) = (tmp_path / "photos").iterdir()
    photo.write_bytes(photo.read_bytes()[:900])
    assert evidence.find(1, 1, shot) is evidence.find(1, 2, away) is None
