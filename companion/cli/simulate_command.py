"""`umpire simulate`."""

import statistics
from collections import Counter
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.game_commands import GameKey, Seed, find_game
from companion.cli.output import Json, emit, progress
from companion.core.rulings import Refused
from companion.play.userdata.folder import DataFolder

if TYPE_CHECKING:
    from companion.core.match import Match

GAMES_COUNTED = 50
"""Counting a game's presses takes as long as playing it."""


class Totals:
    """What some simulated games came to."""

    def __init__(self) -> None:
        self.rounds: list[int] = []
        self.played = Counter[str]()
        self.by_design = Counter[str]()
        self.by_side = Counter[int]()
        self.by_strength = Counter[str]()
        self.by_goal = 0

    def add(self, match: "Match[Any]") -> None:
        seats = match.setup.seats
        self.played.update(seat.design for seat in seats)
        if result := match.result:
            self.rounds.append(result.rounds)
            self.by_design.update(seats[seat].design for seat in result.winners)
            self.by_side.update(result.winners)
            self.by_strength.update({str(seats[seat].strength) for seat in result.winners})
            self.by_goal += bool(match.setup.mission and match.state.mission.outcome)


def simulate(
    game: GameKey,
    games: Annotated[int, typer.Option(min=1, help="How many to play.")] = 100,
    seed: Seed = 1,
    players: Annotated[int | None, typer.Option(help="In each game. Default: the fewest.")] = None,
    scenario: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Play this scenario, with Experts for its people.")
    ] = None,
    strengths: Annotated[
        bool, typer.Option("--strengths", help="Play Experts against Beginners, with like designs.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Play games between computer players, with no screen or camera."""
    from companion.demo import simulate as demo
    from companion.play.userdata.scenarios import find_scenario

    rules = find_game(game)
    staging = None if scenario is None else find_scenario(rules, DataFolder.of_user(), scenario)
    title, allowed = (staging.name, staging.players) if staging else (rules.title, rules.players)
    players = allowed[0] if players is None else players
    if players not in allowed:
        raise Refused(f"{title} takes {allowed[0]} to {allowed[-1]} players")
    totals = Totals()
    presses: list[int] = []
    for number in progress(range(games), "Playing"):
        luck = Random(f"{seed} {number}")
        setup = (
            demo.scenario_setup(rules, staging, luck, players)
            if staging
            else demo.random_setup(rules, luck, players)
        )
        match = demo.play_from(rules, demo.of_both_strengths(setup, number) if strengths else setup, luck)
        totals.add(match)
        presses += demo.presses_a_turn(match) if number < GAMES_COUNTED else []
    finished = len(totals.rounds)
    median = statistics.median(totals.rounds) if finished else None
    played = dict(sorted(totals.played.items()))
    data: dict[str, object] = {
        "games": games,
        "finished": finished,
        "median_rounds": median,
        "median_presses": statistics.median(presses) if presses else None,
        "wins": {design: totals.by_design[design] for design in played},
        "played": played,
    }
    lines = [f"{finished} of {games} games finished, in a median of {median} rounds."]
    if staging is None:
        lines += [f"  {name:<12} won {totals.by_design[name]} of {count}" for name, count in played.items()]
    else:
        by_side = [totals.by_side[seat] for seat in range(players)]
        data |= {"scenario": staging.name, "wins_by_side": by_side, "decided_by_goal": totals.by_goal}
        lines.append(f"The sides won {', '.join(map(str, by_side))}. The goal decided {totals.by_goal}.")
    if strengths:
        wins = {strength: totals.by_strength[strength] for strength in ("expert", "beginner")}
        data["wins_by_strength"] = wins
        lines.append(f"Experts won {wins['expert']}, and Beginners {wins['beginner']}.")
    lines += [f"A player's round took a median of {data['median_presses']:g} presses."] if presses else []
    emit(as_json, data, "\n".join(lines))
    if finished < games:
        raise Refused(f"{games - finished} games did not end")
