"""Brings the states that earlier releases saved up to date."""

from companion.core.game import SavedState


def add_trade(saved: SavedState) -> SavedState:
    """Version 1 counted a scientist's parts without naming them, so each becomes a spare."""
    prices = {"boiler": 4, "damage": 8, "range": 5, "sensor": 3, "armour": 24}
    prices |= {"speed": 5, "mobility": 3, "remote": 3, "seat": 4}
    numbers = {f"price_{part}": price for part, price in prices.items()}
    numbers |= {"resale_percent": 50, "fit_cost": 1, "salvage_every": 3, "shaken_loose": 0}
    numbers |= {"shop_most": 12, "bank_start": 6, "bank_most": 30}
    saved["house"] = numbers | saved["house"]
    for bot in saved["bots"]:
        bot["scientist"].setdefault("cargo", ["spare"] * bot["scientist"].pop("carried", 0))
    return saved
