"""BotScript: reading it, running it, warning of it, and the test bench."""

import re
from collections import Counter
from contextlib import closing
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.rulings import Refused
from companion.games.blogbots import grammar
from companion.games.blogbots.advice import NEVER, warnings
from companion.games.blogbots.arena import HOUSE_BOTS, Arena
from companion.games.blogbots.data import names_of
from companion.games.blogbots.script import line_of, read_script, sift
from companion.games.blogbots.sparring import Sparring
from companion.play.blogbots.open_league import OpenLeague
from companion.play.blogbots.script_editor import ScriptEditor
from companion.play.blogbots.workshop_visit import WorkshopVisit
from companion.store.games import GameStore
from tests.blogbots_games import (
    ALWAYS,
    STANDARD,
    after,
    bot,
    bout_of,
    machine,
    part,
    play,
    random_line,
)

SYSTEMS = names_of("system")


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("opponent 3 ahead", True),
        ("opponent 2 ahead", False),
        ("empty 2 ahead", True),
        ("empty 3 ahead", False),
        ("empty 99 behind", False),
        ("rival 3 ahead", False),
        ("rival 5 behind", True),
        ("house 3 ahead", True),
        ("house 9 behind", False),
        ("opponent has Axe", True),
        ("opponent first lacks Ram", True),
        ("opponent second has Ram", True),
        ("opponent third has Ram", True),
        ("opponent second has Axe", False),
        ("opponent has Loose", False),
        ("self lacks Flipped", True),
        ("self has Scorched", False),
        ("turn 1 and round 1", True),
        ("turn 1 and round 2", False),
        ("turn 2 or less", True),
        ("round 2 or more", False),
    ],
)
def test_what_a_test_sees(test, holds):
    me, _, _ = after(1, bot(10, do=f"if {test} then block"), bot(13, part("Axe", 0)), bot(5, "Ram"))
    assert me.blocking == holds


def test_a_turn_is_one_go_and_a_round_is_one_each():
    _, _, it = after(6, bot(4), bot(10), bot(17, do="if turn 6 and round 2 then block"))
    assert it.blocking


@pytest.mark.parametrize(
    ("target", "behind", "struck"),
    [("", 7, 13), ("", 8, 8), (" on second", 7, 7), (" on third", 7, 7), (" on second", 1, 13)],
)
def test_ordinals_rank_those_in_range_and_a_tie_goes_to_the_bot_ahead(target, behind, struck):
    bots = after(1, bot(10, "Taser", do=f"use Taser{target}"), bot(behind), bot(13))
    assert [each.space for each in bots if each.damaged] == [struck]


@pytest.mark.parametrize(
    ("use", "reads_on"),
    [("Taser", True), ("Pincers", True), ("Axe on first", True), ("Axe", False), ("Ram", False)],
    ids=["missing", "dead", "nobody to name", "a miss", "passive"],
)
def test_only_an_impossible_action_lets_the_next_line_run(use, reads_on):
    me, _ = after(1, bot(4, "Axe", "Ram", part("Pincers", 0), do=f"use {use}; block"), bot(16))
    assert me.blocking == reads_on


def test_a_flipper_that_names_a_target_needs_one_even_to_right_its_bot():
    bout = bout_of(bot(4, "Flipper", do="use Flipper on first; block"), bot(16))
    bout.bots[0].flipped = 3
    assert play(bout)[0].fired == [0, 1]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("if oponent 3 ahead then turn", "not 'oponent'; did you mean 'opponent'?"),
        ("if turn 1 then use Tazer", "did you mean 'Taser'?"),
        ("if turn 1 then use Mallet", "did you mean 'Wooden Mallet'?"),
        ("if turn 1 then move backwards 2", "did you mean 'back'?"),
        ("if self has Axe then turn", "after 'has' comes 'Flipped', 'Scorched', 'Loose' or 'Scrambled'"),
        ("if turn 1 then move forward", "it stops short: after 'forward' comes a number"),
        ("if turn 0 then turn", "0 is not a number from 1 to 999"),
        ("if turn 1000 then turn", "1000 is not a number from 1 to 999"),
        (f"if turn {'9' * 5000} then turn", "is not a number from 1 to 999"),
        ("if turn 1 and turn 2 and turn 3 then turn", "not 'and'"),
        ("if turn 1 then turn twice", "comes the end of the line, not 'twice'"),
        ("move forward 1", "a line begins with 'if'"),
        ("* if turn 2 then turn", "only one line may be starred"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_its_line_and_the_nearest_word(text, complaint):
    with pytest.raises(Refused, match=f"^line 4: .*{re.escape(complaint)}"):
        read_script(f"# Mine\r\n\r\n* if turn 1 then turn\r\n{text}\r\n")


def test_an_eleventh_line_is_refused():
    with pytest.raises(Refused, match="line 11: a script has at most 10 lines"):
        read_script("if turn 1 then turn\n" * 11)


def test_comments_numbering_and_semicolons_are_allowed():
    text = "1. if turn 01, then use gold plated connectors.  # why\n"
    text += "2) *if turn 2 then turn; if turn 3 then block"
    assert read_script(text) == [
        "if turn 1 then use Gold-Plated Connectors",
        "* if turn 2 then turn",
        "if turn 3 then block",
    ]


def test_case_spacing_and_line_ends_do_not_matter():
    luck = Random(1)
    for _ in range(100):
        lines = [random_line(luck, SYSTEMS) for _ in range(luck.randint(1, 10))]
        spaces, ends = (" ", "  ", "\t", "\N{NO-BREAK SPACE}"), ("\n", "\r\n", "\r", " \n\n\t")
        typed = "".join(
            luck.choice({" ": spaces, "\n": ends}.get(char, (char.upper(), char.lower())))
            for char in "\n".join(lines)
        )
        assert read_script(typed) == lines


def check_read_or_clearly_refused(text):
    lines, faults = sift(text)
    assert read_script("\n".join(lines)) == lines
    assert len(warnings(lines, None)) == len(lines) <= 10
    for fault in faults:
        assert 1 <= int(re.match(r"line (\d+): \S", fault)[1]) <= len(text.splitlines())
        assert fault.isprintable() and len(fault) < 400
    return bool(faults)


@given(st.text())
def test_any_text_is_read_or_clearly_refused(text):
    check_read_or_clearly_refused(text)


def test_a_mangled_line_is_read_or_clearly_refused():
    luck, refused = Random(2), Counter()
    words = sorted({word for ways in grammar.STATES.values() for word in ways})
    junk = [
        "",
        "-1",
        "0",
        "1.5",
        "\N{SUPERSCRIPT TWO}",
        "\u0663",
        "\0",
        "\x1b[2J",
        "\ud800",
        "\u0130f",
        *";#,\n*(",
    ]
    for _ in range(1500):
        line = random_line(luck, SYSTEMS).split()
        place = luck.randrange(len(line))
        line[place : place + luck.randrange(2)] = [luck.choice(luck.choice((words, junk, [line[place][1:]])))]
        refused[check_read_or_clearly_refused(luck.choice((" ", " ", " ", "")).join(line))] += 1
    assert refused[True] > 1000 and refused[False] > 20


def test_a_starred_line_is_parsed_whole():
    line = line_of("* if opponent second lacks Ram and round 4 or less then bypass back 7")
    assert (line.starred, len(line.tests), line.verb, line.steps) == (True, 2, "bypass", -7)


@pytest.mark.parametrize(
    ("script", "warning"),
    [
        ("if turn 1 then use Taser", f"{NEVER}: the Taser is not fitted"),
        ("if turn 1 then use Pincers", f"{NEVER}: the Pincers is dead"),
        ("if turn 1 then use Nox Tank", f"{NEVER}: the Nox Tank is empty once a bout starts"),
        ("if turn 1 then use Ram on first", f"{NEVER}: the Ram takes no target"),
        ("if turn 4 and round 1 then turn", f"{NEVER}: its two tests cannot both hold"),
        ("if empty 3 ahead and rival 2 ahead then turn", f"{NEVER}: its two tests cannot both hold"),
        ("if self has Flipped then evade", f"{NEVER}: a Flipped bot cannot do that"),
        (f"{ALWAYS} turn; if turn 5 then block", f"{NEVER} unless Scrambled: line 1 always comes first"),
        (
            "if opponent 5 ahead then move forward 1; if rival 3 ahead then use Axe",
            f"{NEVER} unless Scrambled: line 1 always comes first",
        ),
        ("if turn 1 then use Ram", "Wastes the turn: the Ram works by itself"),
        ("* if turn 1 then turn", "The star does nothing without Gold-Plated Connectors"),
        ("if turn 3 and round 1 then turn", ""),
        (f"{ALWAYS} move forward 1; {ALWAYS} turn", ""),
        (f"{ALWAYS} use Axe; {ALWAYS} evade", ""),
    ],
)
def test_the_warning_on_a_last_line(script, warning):
    built = machine("Axe", "Ram", part("Pincers", 0), "Nox Tank")
    assert warnings(read_script(script), built)[-1] == warning


def test_the_test_bench_counts_wins_and_lines_over_two_hundred_bouts():
    leaver, idler = bot(0, do="if turn 99 then turn; move back 9")[0], bot(0)[0]
    lost = Sparring(leaver, idler, STANDARD, Arena()).run()
    assert (lost.bouts, lost.wins, lost.drove_out, lost.fired) == (200, 0, 200, [0, 200])
    assert Sparring(idler, leaver, STANDARD, Arena()).run().wins == 200


def test_the_test_bench_gives_the_same_figures_in_one_go_or_many():
    mine, partner, _ = HOUSE_BOTS.values()
    whole, pieces = Sparring(mine, partner, STANDARD).run(), Sparring(mine, partner, STANDARD)
    for _ in range(8):
        pieces.run(30)
    assert pieces == whole and 0 < whole.wins < 200


def test_nothing_that_a_rival_writes_or_keeps_reaches_the_test_bench(tmp_path):
    with closing(GameStore(tmp_path / "games.db")) as store:
        open_league = OpenLeague(store)
        open_league.change(lambda league: [league.join(name) for name in ("Ada", "Bo")])
        ada, bo = (ScriptEditor(WorkshopVisit(open_league, name)) for name in ("Ada", "Bo"))
        before = [ada.spar(partner, plain=False) for partner in range(len(ada.partners))]
        bo.write(["if round 777 or less then evade"])
        bo.visit.do(lambda shop: shop.keep_design("Hush"))
        assert [ada.spar(partner, plain=False) for partner in range(len(ada.partners))] == before
        assert len(bo.partners) == len(before) + 1
