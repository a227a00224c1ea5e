"""The shortest-path search that every game shares."""

import math
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Generic, TypeVar

Place = TypeVar("Place")
Cost = TypeVar("Cost", int, float)
Way = TypeVar("Way")


class Search(Generic[Place, Cost, Way]):
    """Dijkstra's search. Offer the starts, then loop over it, and offer each place's neighbours in turn.

    A `way` is whatever the caller keeps about how a place was reached, such as its path, or None.
    A place keeps the first of its cheapest offers. Places of equal cost come in the order of their ways.
    """

    def __init__(self) -> None:
        self.costs: dict[Place, Cost] = {}
        """The cheapest offer so far for each place."""
        self._waiting: list[tuple[Cost, Way, Place]] = []

    def offer(self, place: Place, cost: Cost, way: Way) -> None:
        if cost < self.costs.get(place, math.inf):
            self.costs[place] = cost
            heappush(self._waiting, (cost, way, place))

    def __iter__(self) -> Iterator[tuple[Place, Cost, Way]]:
        """Yields each place once, cheapest first."""
        while self._waiting:
            cost, way, place = heappop(self._waiting)
            if cost == self.costs[place]:
                yield place, cost, way
