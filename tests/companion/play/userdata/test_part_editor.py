"""Parts that are changed on the screen, and the file that players also type in."""

from contextlib import closing
from random import Random

import pytest

from companion.core.designs import dials_of
from companion.core.hexes.boards import Board
from companion.core.rulings import Refused
from companion.games import GAMES
from companion.play.prepare.lobby import open_lobby
from companion.play.station import Station
from companion.play.userdata.folder import DataFolder
from companion.play.userdata.part_editor import PartEditor
from companion.play.userdata.roster import Roster
from vision.inputs import InputError

GAME = GAMES["buildfight"]
TYPED = """\
# Our club's parts.
[WEAPONS]
sword = { Damage = 9 }  # Kim's idea

[WEAPONS.Lance]
# It is long.
kind = "Melee"
Hand-Held = false
damage = 10

[systems]
Jammer = { note = "Ask Lee", defense = 1 }
"""


@pytest.fixture
def station(tmp_path):
    with closing(Station(DataFolder(tmp_path), "none", Random(0), threaded=False)) as opened:
        yield opened


@pytest.fixture
def path(station):
    return station.folder.parts("buildfight")


def editor_of(station, text=None):
    if text is not None:
        station.folder.parts("buildfight").write_text(text, encoding="utf-8")
    return PartEditor(Roster(station.store, GAME), station.folder, lambda game: None)


def change(editor, table, name, **figures):
    part = editor.find(table, name)
    editor.save(table, name, {**(part.figures if part else editor.kinds[table].blank), **figures})


def test_only_the_figures_that_were_turned_change_in_the_file(station, path):
    editor = editor_of(station, TYPED)
    change(editor, "weapons", "Sword", damage=12)
    change(editor, "weapons", "Lance", hand_held=1)
    change(editor, "systems", "Jammer", defense=2)
    wanted = TYPED.replace("= 9", "= 12").replace("false", "true").replace("defense = 1", "defense = 2")
    assert path.read_text() == wanted
    assert editor.find("systems", "Jammer").summary.endswith("+2 Defense, Ask Lee")


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        TYPED,
        GAME.parts.text,
        "weapons.Axe.gp = 2",
        "weapons = { Axe = { gp = 2 } }",
        "[weapons.Axe]\nkind = “melee”",
    ],
    ids=["absent", "empty", "typed", "shipped", "dotted", "inline", "curly"],
)
def test_parts_are_added_changed_and_removed_in_any_layout(station, text):
    editor = editor_of(station, text)
    axe = editor.find("weapons", "Axe")
    change(editor, "weapons", 'A.b "c"', form="combines")
    change(editor, "systems", "Swarm", kind="funnels", unit_hp=9)
    change(editor, "systems", "Fangs", unit_damage=2)
    change(editor, "weapons", "Axe", damage=1)
    editor = editor_of(station)
    assert editor.find("weapons", 'A.b "c"').summary.endswith('With A.b "c", 5 GP: 10 dmg, range 9')
    assert editor.find("weapons", "Axe").figures == {**axe.figures, "damage": 1}
    assert [editor.find("systems", name).figures["unit_hp"] for name in ("Swarm", "Fangs")] == [9, 5]
    change(editor, "systems", "Fangs", kind="passive")
    assert editor.find("systems", "Fangs").summary == "2 slots, always on\nDoes nothing"
    editor.remove("systems", "Fangs")
    editor.remove("systems", "Swarm")
    assert editor.kinds["systems"].shipped["Fangs"] and not editor.find("systems", "Swarm")


@pytest.mark.slow
def test_the_ends_of_every_dial_and_each_listed_value_make_a_sound_part():
    for kind in GAME.parts.kinds():
        for start in ({}, {"kind": "funnels"}, {"kind": "timed"}) if kind.table == "systems" else ({},):
            blank = {**kind.blank, **start}
            for dial in dials_of(kind.panels(blank)):
                for value in dial.values if dial.notes else (dial.values[0], dial.values[-1]):
                    game = GAME.parts.amended(
                        {kind.table: {"New": kind.entry("New", blank | {dial.key: value})}}
                    )
                    (made,) = (each.parts[-1] for each in game.parts.kinds() if each.table == kind.table)
                    assert made.figures[dial.key] == value


def test_what_is_typed_while_the_screen_is_open_is_kept(station, path):
    editor = editor_of(station, TYPED)
    path.write_text(TYPED.replace("Damage = 9", "Damage = 2"))
    change(editor, "weapons", "Sword", gp=1)
    assert editor.find("weapons", "Sword").summary.startswith("2 slots, 1 GP: 2 dmg")


def test_a_file_that_has_gone_bad_is_not_written_over(station, path):
    editor = editor_of(station, TYPED)
    path.write_text("[weapons")
    with pytest.raises(InputError, match="not a valid parts file"):
        change(editor, "weapons", "Sword", gp=1)
    assert path.read_text() == "[weapons"


def test_a_part_that_another_needs_is_neither_deleted_nor_made_variable(station):
    editor = editor_of(station, TYPED)
    change(editor, "weapons", "Pistol", form="switches", switches_to="Lance")
    variable = {**editor.find("weapons", "Lance").figures, "form": "variable"}
    assert (
        editor.if_saved("weapons", "Lance", variable).fault
        == "Lance is variable, so it cannot switch or combine"
    )
    assert editor.if_removed("weapons", "Lance").fault
    with pytest.raises(InputError, match="no weapon named 'Lance'"):
        editor.remove("weapons", "Lance")
    with pytest.raises(Refused, match="already a weapon named Lance"):
        editor.check_name("weapons", "LANCE")


def test_a_game_keeps_its_parts_and_its_rematch_is_refused_by_name(station):
    lobby = open_lobby(station, GAME)
    lobby.look()
    lobby.start(Board(rows=GAME.ground.maps[0].rows))
    editor = editor_of(station)
    heavy = {**editor.find("weapons", "Sword").figures, "slots": 9}
    assert editor.if_saved("weapons", "Sword", heavy).spoilt == ("Trooper",)
    editor.save("weapons", "Sword", heavy)
    station.open_game.resume(station.open_game.id)
    match = station.referee.match
    assert [weapon.slots for weapon in match.state.suits[0].weapons if weapon.name == "Sword"] == [2]
    with pytest.raises(Refused, match=r"Trooper is not legal\. The frame carries only 12 slots"):
        station.start(match.setup)
