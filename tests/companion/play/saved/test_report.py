from contextlib import closing
from fractions import Fraction
from html.parser import HTMLParser
from itertools import product
from math import prod
from random import Random

import pytest

from companion.core.asks import Answer, Fortune, Roll
from companion.core.dice import FUDGE_4, Pool, successes
from companion.core.game import SetField
from companion.core.ground import BoutArena, RaceTrack
from companion.core.match import Match, opening
from companion.core.rulings import Why
from companion.core.timeline import Timeline
from companion.demo.simulate import play_out, random_setup
from companion.games import GAMES
from companion.play.saved.report.luck import Luck
from companion.play.userdata.folder import DataFolder
from companion.store.games import GameStore

NAMES = ("<b>", "[color=f00]", "Zoë 龍", '"><script>&amp;')


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.text = html, [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def classed(self, name):
        return [attributes for _, attributes in self.tags if attributes.get("class") == name]


@pytest.fixture
def report(umpire, data, tmp_path):
    def write(match):
        title = " v ".join(piece.name for piece in match.view().pieces)
        with closing(GameStore(DataFolder(data).games)) as store:
            game_id = store.create(match.game.key, title, match.log, match.result and match.result.text)
        run = umpire("report", game_id, tmp_path / "out.html", "--json")
        assert run.lines == [{"game_id": game_id, "path": str(tmp_path / "out.html")}]
        return Page((tmp_path / "out.html").read_text(encoding="utf-8"))

    return write


def played(game, answers, luck, **changes):
    setup = random_setup(GAMES[game], luck).model_copy(update=changes)
    match = Match(GAMES[game], opening(GAMES[game], setup))
    for _ in range(answers):
        if match.ask:
            match.answer(match.suggestion(luck))
    return match


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_report_tells_every_ruling_and_needs_no_other_file(report, game):
    match = play_out(game, Random(5))
    page = report(match)
    assert all(entry.ruling.text in page.text for entry in match.log if entry.kind == "note")
    assert match.result.text in page.text
    assert page.classed("move")
    assert page.classed("shot") or isinstance(game.ground, RaceTrack)
    lost = sum(min(track.lost, track.boxes) for piece in match.view().pieces for track in piece.sheet.tracks)
    assert len(page.classed("box lost")) == lost
    links = [value for _, each in page.tags for key, value in each.items() if key in ("href", "src")]
    assert all(link.startswith("#") for link in links)


def test_names_and_colours_stay_text(report):
    game, luck = GAMES["bots"], Random(1)
    seats = tuple(
        seat.model_copy(update={"design": name, "build": dict(game.builder.blank), "colour": "red;url(//x)"})
        for seat, name in zip(random_setup(game, luck, 4).seats, NAMES, strict=True)
    )
    page = report(played("bots", 80, luck, seats=seats))
    assert all(page.text.count(name) > 5 for name in NAMES)
    assert not {"b", "script"} & {tag for tag, _ in page.tags}
    assert "url(" not in page.html


def test_what_was_undone_is_left_out_and_an_edit_is_told(report):
    match = played("bots", 6, Random(2))
    told = [entry.ruling.text for entry in match.log if entry.kind == "note"]
    match.undo()
    match.edit(SetField(tag=0, field=match.view().pieces[0].sheet.tracks[0].field, value=1))
    page = report(match)
    assert told[-1] not in page.text
    assert f"Edited: {match.last_action[1]}" in page.text
    assert "Unfinished" in page.text


def test_a_game_that_has_not_begun_has_a_report(report):
    assert "Nothing has happened yet." in report(played("rubber", 0, Random(0))).text


def test_hands_stay_out_of_an_unfinished_games_report(report):
    match = played("buildfight", 40, Random(3))
    said = " ".join(entry.ruling.text for entry in match.log if entry.kind == "note")
    held = {card.label for seat in (0, 1) for card in match.view(seat).hand if card.label not in said}
    assert held and match.ask
    html = report(match).html
    assert [card for card in held if card in html] == []


def test_scripts_stay_out_even_when_the_bout_is_over(report):
    match = play_out(GAMES["blogbots"], Random(1))
    lines = [line for bot in match.state.bout.everyone if bot.seat < 2 for line in bot.script]
    html = report(match).html.lower()
    assert lines and not any(line.lower() in html for line in lines)


def test_bad_requests_are_named_and_write_nothing(umpire, report, tmp_path):
    assert "there is no game 1" in umpire("report", 1, tmp_path / "a.html").complaint
    report(played("bots", 3, Random(0)))
    assert "there is no game 7" in umpire("report", 7, tmp_path / "a.html").complaint
    assert "must end in .html" in umpire("report", 1, tmp_path / "a.txt").complaint
    assert not list(tmp_path.glob("a.*"))
    assert [(line["game_id"], line["result"]) for line in umpire("history", "--json").lines] == [(1, None)]


@pytest.mark.parametrize(
    ("dice", "faces", "more"),
    [
        (FUDGE_4, [(-1, 0, 1)] * 4, {"needs": 1}),
        (FUDGE_4, [(-1, 0, 1)] * 4, {"needs": -2, "or_lower": True}),
        (FUDGE_4, [(-1, 0, 1)] * 4, {"needs": 3, "hope": "low"}),
        (Pool((6, 8)), [range(1, 7), range(1, 9)], {}),
        (Pool((6, 6)), [range(1, 7)] * 2, {"needs": 5}),
        (successes(3, 5), [(0, 0, 0, 0, 1, 1)] * 3, {"hope": "low"}),
    ],
)
def test_a_rolls_stored_chance_is_the_share_of_rolls_that_go_its_way(dice, faces, more):
    ask = Roll(key="", seat=0, title="", why=Why(title="", rule=""), dice=dice, **more)
    fortunes = [ask.fortune(ask.accept(Answer(faces=roll))) for roll in product(*faces)]
    assert sum(each.good for each in fortunes) / len(fortunes) == pytest.approx(fortunes[0].chance, abs=1e-6)
    assert fortunes[0].good == bool(more.get("or_lower") or more.get("hope") == "low")


def test_luck_equals_an_enumeration_of_every_way_the_rolls_could_go():
    chances, went = [Fraction(n, 81) for n in (5, 31, 50, 76, 66)], (True, False, True, True, False)
    worse = sum(
        prod(p if good else 1 - p for p, good in zip(chances, ways, strict=True))
        * (1 if sum(ways) < 3 else 0.5)
        for ways in product((False, True), repeat=5)
        if sum(ways) <= 3
    )
    luck = Luck.of([Fortune(good=good, chance=p) for good, p in zip(went, chances, strict=True)])
    assert (luck.good, luck.expected, luck.luckier_than) == pytest.approx((3, 228 / 81, worse))


def test_an_impossible_position_is_named(umpire, data, tmp_path):
    log = played("mecha", 9, Random(0)).log
    for entry in (entry for entry in log if entry.kind == "checkpoint"):
        entry.state["table"]["area"] = []
    with closing(GameStore(DataFolder(data).games)) as store:
        store.create("mecha", "Edited", log)
    assert "cannot be drawn" in umpire("report", 1, tmp_path / "a.html").complaint


@pytest.mark.slow
@pytest.mark.parametrize(
    "key", [key for key, game in GAMES.items() if not isinstance(game.ground, BoutArena)]
)
def test_each_answer_is_filed_under_the_round_that_the_screen_showed(key):
    luck, game, shown = Random(2), GAMES[key], {}
    match = Match(game, opening(game, random_setup(game, luck)))
    while match.ask and len(shown) < 200:
        index, number = len(match.log), match.view().round
        match.answer(match.suggestion(luck))
        shown[id(match.log[index])] = number
    timeline = Timeline(game, match.log)
    filed = {id(answer): timeline.round_of(turn) for turn in timeline.turns for answer in turn.answers}
    # The last step of the set-up may go with the round that it opens.
    assert [max(filed[answer], 1) for answer in shown] == [max(number, 1) for number in shown.values()]


def test_a_report_leads_with_what_mattered_and_folds_the_log_away(report):
    match = play_out(GAMES["bots"], Random(5))
    page = report(match)
    headings = ("Turning points", "The luckiest roll", "Final sheets", "<details>", "<h3>Round 1</h3>")
    assert sorted(headings, key=page.html.index) == list(headings)
    assert ("details", {}) in page.tags
    loser = next(piece for piece in match.view().pieces if piece.out)
    assert f"<h3>{loser.name} is out</h3>" in page.html
    assert 1 < len(page.classed("round point")) <= 4
    chances = [e.fortune.chance for e in match.log if e.kind == "answer" and e.fortune and e.fortune.good]
    assert f"with a chance of {min(chances):.0%}" in page.text
