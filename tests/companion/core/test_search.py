"""The shared shortest-path search."""

from companion.core.search import Search


def explore(links):
    search = Search()
    search.offer("s", 0, "s")
    found = []
    for place, cost, path in search:
        found.append((path, cost))
        for other, step in links.get(place, {}).items():
            search.offer(other, cost + step, path + other)
    return found


def test_each_place_comes_once_by_its_cheapest_way():
    links = {"s": {"b": 5, "a": 1}, "a": {"b": 1, "s": 0}, "b": {"c": 9}, "island": {"s": 1}}
    assert explore(links) == [("s", 0), ("sa", 1), ("sab", 2), ("sabc", 11)]


def test_a_place_keeps_the_first_of_two_equal_offers():
    links = {"s": {"z": 1, "a": 2}, "z": {"e": 2}, "a": {"e": 1}}
    assert explore(links)[-1] == ("sze", 3)


def test_places_of_equal_cost_come_in_the_order_of_their_ways():
    links = {"s": {"z": 1, "b": 2}, "z": {"a": 1}}
    assert explore(links)[2:] == [("sb", 2), ("sza", 2)]
