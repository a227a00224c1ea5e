"""What a computer player thinks that a set of components is worth, and so what it buys, fits and gives up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from companion.games.mecha.chassis import Chassis
from companion.games.mecha.data import BOILER_POWERS, COMPONENTS, PARTS
from companion.games.mecha.fitting import places_for

USEFUL = ("seat", "boiler", "damage_a", "protection", "speed", "range_a", "sensor_range")
MOST_AT_ONCE = 3
LEAST_GAIN = 1.1
"""A part must multiply a bot's worth by this much to be bought."""


class Threat(NamedTuple):
    """What a bot is up against."""

    damage: int
    protection: int
    is_race: bool = False


def best_damage(chassis: Chassis) -> int:
    return max(map(chassis.damage, chassis.weapons), default=0)


def counts_of(chassis: Chassis) -> Counter[str]:
    return Counter({kind: chassis.left(kind) for kind in COMPONENTS})


def worth(counts: Counter[str], threat: Threat) -> float:
    """Roughly how hard it hits times how long it lasts. The boilers go first to what matters most."""
    power = BOILER_POWERS * counts["boiler"]
    working = Counter[str]()
    needs = [("speed", 8 if threat.is_race else 2), ("damage_a", 8), ("damage_b", 8)]
    needs += [("sensor_range", 0 if counts["seat"] else 1), ("speed", 4), ("range_a", 3), ("sensor_range", 2)]
    for kind, wanted in needs:
        more = max(min(min(counts[kind], wanted) - working[kind], power), 0)
        working[kind] += more
        power -= more
    hits = (working["damage_a"], working["damage_b"])
    attack = 0.05 + sum(
        max(hit - threat.protection, 0.15 * hit) * share for hit, share in zip(hits, (1, 0.5), strict=True)
    )
    attack *= 1 + 0.3 * max(working["range_a"] - 1, 0)
    lasts = (sum(counts.values()) + 4) / max(threat.damage - counts["protection"], 0.4)
    sight = working["sensor_range"]
    control = 2.2 + 0.02 * sight if counts["seat"] else (0.3, 0.8, 1)[sight] + 0.1 * min(counts["remote"], 2)
    pace = 0.5 + working["speed"] + 0.1 * counts["mobility"]
    if threat.is_race:
        return float(pace**2 * control**3 * (attack * lasts) ** 0.1)
    return float(attack * lasts * control * pace)


def best_place(chassis: Chassis, part: str, threat: Threat) -> str | None:
    """The component that a part would best be fitted as."""
    counts = counts_of(chassis)
    return max(
        places_for(chassis, part), key=lambda kind: worth(counts + Counter([kind]), threat), default=None
    )


class Basket(NamedTuple):
    gain: float
    """The bot's worth with these parts, over its worth without."""
    parts: tuple[str, ...] = ()


def basket(
    chassis: Chassis,
    cargo: Sequence[str],
    prices: Mapping[str, int],
    stock: Sequence[str],
    money: int,
    room: int,
    threat: Threat,
) -> Basket:
    """The best few parts of a stock that the money will buy, allowing for those that are carried."""
    counts = counts_of(chassis) + Counter(filter(None, (best_place(chassis, part, threat) for part in cargo)))
    offers: list[tuple[str, str, int]] = []
    for part in dict.fromkeys(stock):
        kind = next((kind for kind in USEFUL if kind in PARTS[part].fits_as), None)
        if kind and kind in places_for(chassis, part):
            offers += [(part, kind, prices[part])] * min(stock.count(part), 2 if part == "damage" else 1)
    return _best(tuple(counts.items()), tuple(sorted(offers)), money, min(room, MOST_AT_ONCE), threat)


@lru_cache(maxsize=512)
def _best(
    held: tuple[tuple[str, int], ...],
    offers: tuple[tuple[str, str, int], ...],
    money: int,
    room: int,
    threat: Threat,
) -> Basket:
    counts = Counter(dict(held))
    before = worth(counts, threat)
    found = [Basket(1.0)]
    for size in range(1, room + 1):
        for picked in combinations(offers, size):
            if sum(price for _, _, price in picked) <= money:
                after = worth(counts + Counter(kind for _, kind, _ in picked), threat)
                found.append(Basket(after / before, tuple(part for part, _, _ in picked)))
    return max(found, key=lambda each: each.gain / LEAST_GAIN ** len(each.parts))
