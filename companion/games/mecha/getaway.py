"""A goal of this game's own: reaching a zone with the scientist aboard, and perhaps with money."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.goals import Mission
from companion.core.rulings import Event, Ruling
from companion.core.teams import one_side, victory
from companion.core.views import PieceView, View
from companion.core.words import counted


def _money(piece: PieceView) -> int:
    return 0 if piece.out else int(piece.sheet.figures["money"])


class Getaway(Mission):
    """Any one of its zones will do. Its progress is each seat's money, which settles it if time runs out."""

    loot: int

    def follow(self, view: View) -> Iterator[Ruling]:
        runners = [view.pieces[seat] for seat in self.who]
        self.progress = {piece.seat: _money(piece) for piece in runners if self.loot}
        if 0 < self.round < view.round and not self.outcome:
            yield from self._judge(view, runners)
        # No zone is visited while a view is in flux, which leaves the knock-outs and the last round.
        yield from super().follow(replace(view, in_flux=True))

    def _judge(self, view: View, runners: list[PieceView]) -> Iterator[Ruling]:
        """It waits for the round's end, so that moving first is no advantage and a rival has a last shot."""
        arrivals = [
            (piece, zone)
            for piece in runners
            if piece.pose and not piece.out and piece.sheet.figures["seated"] and _money(piece) >= self.loot
            for zone in self.zones
            if zone.holds(view.table, piece.pose.at)
        ]
        most = max((_money(piece) for piece, _ in arrivals), default=0)
        richest = [(piece, zone) for piece, zone in arrivals if _money(piece) == most]
        if richest and one_side([piece for piece, _ in richest]):
            piece, zone = richest[0]
            self.outcome = victory(piece, view.pieces, self.round)
            cargo = f"${most}" if self.loot else "its scientist"
            yield self._ruling(view, f"{piece.name} reaches {zone.name} with {cargo}.", Event.GOAL)

    @property
    def _places(self) -> str:
        return " or ".join(dict.fromkeys(zone.name for zone in self.zones))

    def rule(self, names: Sequence[str]) -> str:
        is_shared = len(self.who) == len(names)
        who = "A bot" if is_shared else " or ".join(names[seat] for seat in self.who)
        money = f", holding ${self.loot} or more" if self.loot else ""
        text = f"{who} wins by ending a round in {self._places} with its scientist in the seat{money}."
        text += " Of several, the richest wins." if is_shared else ""
        if not self.rounds:
            return text
        otherwise = "the others win" if not is_shared else "the richest wins" if self.loot else "it is a draw"
        return f"{text} After {counted(self.rounds, 'round')}, {otherwise}."

    def status(self, view: View) -> str:
        limit = f" by round {self.rounds}" if self.rounds else ""
        if not self.loot:
            return f"Carry the scientist to {self._places}{limit}."
        return f"Ride to {self._places} with ${self.loot}{limit}."
